"""Requests share code and nothing else, whether they follow each other or run at once."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fastcgi import request
from harness import ServerTest

WORK = """
interface Shape { function area(); }
if ($_GET['n'] % 2) {
    class Base { const SIDES = 3; public $pad = 0; }
    function scale($x) { return $x * 2; }
} else {
    class Base { const SIDES = 4; }
    function scale($x) { return $x * 5; }
}
class Tile extends Base implements Shape {
    static $made = 0;
    function __construct(public $size) { self::$made++; }
    function area() { return scale($this->size) + self::SIDES + N; }
}
define('N', (int) $_GET['n']);
$sum = 0;
for ($i = 0; $i < 3000; $i++) {
    $row = ['tile' => new Tile($i), 'name' => preg_replace('/\\d/', 'x', "t$i")];
    $sum += array_sum(array_map(fn($tile) => $tile->area(), [$row['tile']]));
}
echo $sum, ' ', Tile::$made, ' ', $row['name'];
"""


class OneWorker(ServerTest):
    def test_nothing_carries_over(self) -> None:
        script = self.server.script("""
            class A { static $n = 0; }
            function count_calls() { static $n = 0; return ++$n; }
            echo json_encode([++A::$n, count_calls(), defined('C'), function_exists('late'),
                class_exists('Late'),
                ini_get('precision'), getcwd(), getenv('LEFT'), umask(), set_error_handler('count_calls'),
                isset($left), date_default_timezone_get(), spl_autoload_functions(), ob_get_level()]);
            define('C', 1); eval('function late() {} class Late {}'); ini_set('precision', 3); chdir('/');
            putenv('LEFT=1'); umask(0777); $left = 1; date_default_timezone_set('Asia/Tokyo');
            spl_autoload_register('count_calls'); ob_start();""")
        first = self.server.fetch(script).json()
        self.assertEqual(first[:8], [1, 1, False, False, False, "14", str(self.server.folder), False])
        for _ in range(3):
            self.assertEqual(self.server.fetch(script).json(), first)

    def test_xml_handlers_do_not_carry_over(self) -> None:
        if not self.server.run("echo extension_loaded('simplexml');").body:
            self.skipTest("this build has no XML")
        script = self.server.script("""
            echo json_encode([libxml_use_internal_errors(), libxml_get_last_error(),
                libxml_get_external_entity_loader(), @simplexml_load_string('<a'), libxml_get_errors()]);
            libxml_use_internal_errors(true);
            libxml_set_external_entity_loader(fn() => exit);
            simplexml_load_string('<a');
            simplexml_load_file('any.xml');""")
        for _ in range(3):
            self.assertEqual(self.server.fetch(script).json(), [False, False, None, False, []])

    def test_failures_end_only_their_request(self) -> None:
        failures = {
            "missing();": "Call to undefined function",
            "syntax error": "Parse error",
            "ini_set('memory_limit', '8M'); for (;;) $a[] = str_repeat('x', 999);": "Allowed memory size",
            "ini_set('memory_limit', '8M'); function f() { f(); } f();": "Allowed memory size",
            "(new Fiber(fn() => eval('class A {} class A {}')))->start();": "Cannot redeclare class A",
            "set_time_limit(1); for (;;);": "Maximum execution time of 1 second exceeded",
        }
        for code, message in failures.items():
            response = self.server.run(code)
            self.assertEqual((response.status, response.body), (500, ""))
            self.assertIn(message, response.log)
            self.assertEqual(self.server.run("echo 'well';").body, "well")

    def test_lost_client_ends_its_request(self) -> None:
        for code in ("for (;;) echo 'endless';", "for (;;) { echo 'slow'; flush(); usleep(10000); }"):
            with self.server.connect() as client:
                client.send(request(self.server.script(code))).read_record()
            self.assertEqual(self.server.run("echo 'well';").body, "well")

    def test_standard_streams_are_not_the_servers(self) -> None:
        code = """echo json_encode([defined('STDERR'), array_key_exists('STDERR', get_defined_constants()),
            define('STDERR', 1), STDERR, @fopen('php://fd/3', 'r')]);"""
        self.assertEqual(self.server.run(code).json(), [False, False, True, 1, False])

    def test_child_can_be_terminated(self) -> None:
        code = """$child = proc_open(['sleep', '60'], [], $pipes);
            proc_terminate($child); echo proc_close($child);"""
        self.assertEqual(self.server.run(code).body, "15")

    def test_changed_files(self) -> None:
        script = self.server.script("echo 1;")
        time.sleep(2.1)  # A younger file is read each time.
        self.assertEqual(self.server.fetch(script).body, "1")
        self.server.script("echo 2;", script.name)
        trusting = "opcache.validate_timestamps=0"
        self.assertEqual(self.server.fetch(script, PHP_VALUE=trusting).body, "1")
        self.assertEqual(self.server.fetch(script, PHP_VALUE="opcache.revalidate_freq=99").body, "1")
        self.server.run(f"opcache_invalidate('{script.name}');")
        self.assertEqual(self.server.fetch(script, PHP_VALUE=trusting).body, "2")
        self.server.script("echo 3;", script.name)
        self.assertEqual(self.server.fetch(script, PHP_VALUE="opcache.revalidate_freq=0").body, "3")

    def test_compiling_ahead(self) -> None:
        self.server.script("function ahead() {}", "good.php")
        self.server.script("syntax error", "bad.php")
        code = """echo json_encode([ini_get('opcache.enable'), opcache_is_script_cached('bad.php'),
            opcache_compile_file('good.php'), function_exists('ahead'), @opcache_compile_file('none.php')]);
            try { opcache_compile_file('bad.php'); } catch (ParseError) { echo '!'; }"""
        self.assertEqual(self.server.run(code).body, '["1",false,true,false,false]!')


class ThreadsAsProcesses(ServerTest):
    """One request changes what it can and waits, while another looks."""

    options = ["--workers", "2"]

    def beside(self, changes: str, looks: str) -> tuple[Any, Any]:
        """What the request that has made the changes sees, and what the other does."""
        here, look = self.server.folder, f"echo json_encode([{looks}]);"
        wait = f"touch('{here}/ready'); while (!glob('{here}/go')) usleep(1000);"
        script = self.server.script(changes + wait + look)
        with self.server.connect() as client:
            client.send(request(script))
            self.server.await_file("ready")
            other = self.server.run(look).json()
            self.server.write("go", "")
            return client.response().json(), other

    def test_locale(self) -> None:
        own, other = self.beside("putenv('LC_ALL=C.UTF-8'); setlocale(LC_ALL, '');",
                                 "setlocale(LC_ALL, 0), setlocale(LC_TIME, 0)")
        self.assertEqual((own, other[1]), (["C.UTF-8", "C.UTF-8"], "C"))

    def test_files_and_children(self) -> None:
        self.server.write("sub/tool", "#!/bin/sh\necho own").chmod(0o755)
        looks = """shell_exec('pwd; umask; echo $WHO'), touch('made') ? decoct(fileperms('made') & 0777) : 0,
            ($child = @proc_open(['tool'], [1 => ['pipe', 'w']], $pipes)) ? fgets($pipes[1]) : 'none'"""
        changes = "chdir('sub'); umask(077); putenv('WHO=me'); putenv('PATH=' . getcwd());"
        own, other = self.beside(changes, looks)
        mask = os.umask(0)
        os.umask(mask)
        self.assertEqual(own, [f"{self.server.folder}/sub\n0077\nme\n", "600", "own\n"])
        self.assertEqual(other, [f"{self.server.folder}\n{mask:04o}\n\n", f"{0o666 & ~mask:o}", "none"])

    def test_children_inherit_no_sockets(self) -> None:
        self.assertNotIn("socket", self.server.run("echo shell_exec('ls -l /proc/self/fd/ <&-');").body)

    def test_file_locks(self) -> None:
        own, other = self.beside("$file = fopen('lock', 'c'); flock($file, LOCK_EX);",
                                 "flock($file ??= fopen('lock', 'c'), LOCK_SH | LOCK_NB)")
        self.assertEqual((own, other), ([True], [False]))
        self.server.run("flock($file = fopen('lock', 'c'), LOCK_EX); eval('class int {}');")
        self.assertEqual(self.server.run("echo flock(fopen('lock', 'c'), LOCK_EX | LOCK_NB);").body, "1")

    def test_time_limit_counts_own_processor_time(self) -> None:
        waiter = self.server.script("set_time_limit(1); while (!glob('go')) usleep(20000); echo 'ok';")
        with self.server.connect() as client:
            client.send(request(waiter))
            self.assertIn("execution time of 2 seconds", self.server.run("set_time_limit(2); for (;;);").log)
            self.server.write("go", "")
            self.assertEqual(client.response().body, "ok")

    def test_time_limit_ends_with_its_request(self) -> None:
        server = self.start("--workers", "1", "-d", "max_execution_time=0")
        server.run("set_time_limit(1);")
        code = """$used = fn() => (($r = getrusage())['ru_utime.tv_usec'] + $r['ru_stime.tv_usec']) / 1e6
                + $r['ru_utime.tv_sec'] + $r['ru_stime.tv_sec'];
            for ($end = $used() + 1.3; $used() < $end;); echo 'ok';"""
        self.assertEqual(server.run(code).body, "ok")


class ManyWorkers(ServerTest):
    def check_concurrent_requests(self, mode: str, seconds: float = 0) -> dict[str, int]:
        server = self.start("--workers", "4", "-d", f"kiln.jit={mode}", "-d", "kiln.stats=stats.json")
        script = server.script(WORK)

        def check(n: int) -> None:
            factor, sides = (2, 3) if n % 2 else (5, 4)
            expected = sum(i * factor + sides + n for i in range(3000))
            response = server.fetch(script, QUERY_STRING=f"n={n}")
            self.assertEqual(response.body, f"{expected} 3000 txxxx", response.log)

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(check, range(200)))
            deadline = time.monotonic() + seconds  # from now, or a slow machine makes too few requests
            while time.monotonic() < deadline:
                list(pool.map(check, range(500)))
        self.assertEqual(server.stop(), 0)
        stats: dict[str, int] = json.loads((server.folder / "stats.json").read_text())
        self.assertGreater(stats["optimized_regions"], 0)
        return stats

    def test_with_the_jit(self) -> None:
        self.check_concurrent_requests("on")

    def test_retranslates_all_under_load(self) -> None:
        stats = self.check_concurrent_requests("on", seconds=6)
        self.assertEqual(stats["retranslate_all_runs"], 1)
        self.assertGreater(stats["freed_code_bytes"], 0)

    def test_with_the_eager_jit(self) -> None:
        self.check_concurrent_requests("eager")
