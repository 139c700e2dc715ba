"""Running a server for long: slow clients, its status, reloads and restarts."""

import os
import pwd
import signal
import subprocess
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from fastcgi import PATIENCE_SECONDS, Client, request
from harness import SERVER, ServerTest, ask, connect_http, free_ports, get, wait_until

BIG = "for ($i = 0; $i < 200; $i++) echo str_repeat(chr(65 + $i % 26), 100000);"
BIG_OUTPUT = "".join(chr(65 + i % 26) * 100000 for i in range(200))
WAIT = "touch('started'); while (!glob('go')) usleep(1000);"
HOT = "function f($n) { return $n * 2; } $s = 0; for ($i = 0; $i < 100000; $i++) $s += f($i); echo $s;"


class SlowClients(ServerTest):
    def test_one_who_stops_reading_holds_no_worker(self) -> None:
        script = self.server.script(BIG + "touch('done');")
        (self.server.public / "big.txt").write_text(BIG_OUTPUT)
        with self.server.connect() as stalled, Client(self.server.http_port) as downloader:
            stalled.send(request(script, keep=True))
            downloader.send(b"GET /big.txt HTTP/1.0\r\n\r\n").reader.peek()
            self.server.await_file("done")
            self.assertEqual(self.server.run("echo 'hi';").body, "hi")
            self.assertTrue(stalled.response().body == BIG_OUTPUT)
            self.assertEqual(stalled.send(request(self.server.script("echo 'on';"))).response().body, "on")
            self.assertTrue(downloader.reader.read().decode().endswith("\r\n\r\n" + BIG_OUTPUT))

    def test_a_backlog_goes_out_while_the_script_waits(self) -> None:
        self.server.script(BIG + "flush();" + WAIT, "public/index.php")
        with closing(connect_http(self.server.http_port)) as connection:
            connection.request("GET", "/")
            self.server.await_file("public/started")
            self.assertTrue(connection.getresponse().read(len(BIG_OUTPUT)).decode() == BIG_OUTPUT)
        self.server.write("public/go", "")

    def test_past_the_backlog_the_script_waits_or_is_dropped(self) -> None:
        server = self.start("--workers", "1", "--max-backlog", "500000", "--timeout", "3")
        self.assertTrue(server.run(BIG).body == BIG_OUTPUT)
        endless = server.script("""register_shutdown_function('touch', 'ended');
            for (;;) echo str_repeat('x', 9999);""")
        with server.connect() as stalled:
            stalled.send(request(endless))
            server.await_file("ended")

    def test_a_stalled_head_is_dropped(self) -> None:
        server = self.start("--workers", "1", "--timeout", "1")
        with Client(server.http_port) as stalled:
            stalled.send(b"GET / HTTP/1.1\r\nHost")
            self.assertEqual(server.get("/").status, 404)
            self.assertTrue(stalled.is_closed())


class Status(ServerTest):
    def test_figures_while_every_worker_is_busy(self) -> None:
        self.server.run("missing();")
        with self.server.connect() as client:
            client.send(request(self.server.script(WAIT)))
            self.server.await_file("started")
            status = self.server.status()
            metrics = get(self.server.status_port, "/metrics").text
            self.assertEqual(get(self.server.status_port, "/health").text, "ok\n")
            self.server.write("go", "")
        expected = {"health": "ok", "phase": "warming_up", "workers": 1, "busy_workers": 1, "requests": 1,
                    "failed_requests": 1, "code_cache_full": False,
                    "responses": {"1xx": 0, "2xx": 0, "3xx": 0, "4xx": 0, "5xx": 1}}
        self.assertEqual({name: status[name] for name in expected}, expected)
        self.assertGreater(status["memory_bytes"], 1 << 20)
        self.assertIn("# TYPE kiln_requests_total counter\nkiln_requests_total 1\n", metrics)
        self.assertIn('kiln_phase{phase="warming_up"} 1\n', metrics)
        for line in metrics.splitlines():
            self.assertRegex(line, r'^(# (HELP|TYPE) \w+ .+|\w+(\{\w+="\w+"\})? \d+)$')
        self.assertEqual(get(self.server.status_port, "/other").status, 404)

    def test_retranslating_and_the_live_profile(self) -> None:
        script = self.server.script(HOT)
        wait_until(lambda: self.server.fetch(script) and self.server.status()["optimized_regions"], "the JIT")
        self.assertEqual(get(self.server.status_port, "/retranslate-all").status, 405)
        self.assertEqual(get(self.server.status_port, "/retranslate-all", b"").status, 202)
        wait_until(lambda: self.server.status()["phase"] == "optimized", "retranslate-all")
        self.assertGreater(self.server.status()["code_bytes"], 0)
        profile = self.server.folder / "live"
        profile.write_bytes(get(self.server.status_port, "/profile").body)
        heir = self.start("-d", f"kiln.profile_in={profile}")
        wait_until(lambda: heir.fetch(script) and heir.status()["phase"] == "optimized", "the profile")
        self.assertEqual(heir.status()["retranslate_all_runs"], 0)

    def test_full_code_cache(self) -> None:
        server = self.start("-d", "kiln.code_limit=1M", "-d", "kiln.jit=eager")
        script = server.script("""for ($n = 0, $sum = 0; $n < 1500; $n++) {
            eval("function f$n(\\$a) { \\$b = [\\$a, $n]; return array_sum(\\$b) . strlen(\\"\\$a\\"); }");
            for ($i = 0; $i < 3; $i++) $sum += ("f$n")($i); } echo $sum;""")
        expected = sum(int(f"{n + i}1") for n in range(1500) for i in range(3))
        self.assertEqual(server.fetch(script).body, str(expected))
        self.assertTrue(server.status()["code_cache_full"])


class Supervision(ServerTest):
    expects_deaths = True

    def test_a_dead_process_is_replaced(self) -> None:
        for restarts in (1, 2):
            pid = int(self.server.run("echo getmypid();").body)
            os.kill(pid, signal.SIGKILL)
            wait_until(lambda: f"{pid} was ended by signal 9" in self.server.log.read_text(), "the log")
            self.assertNotEqual(int(self.server.run("echo getmypid();").body), pid)
            self.assertEqual(self.server.status()["restarts"], restarts)

    def test_no_process_outlives_the_supervisor(self) -> None:
        with self.server.connect() as client:
            client.send(request(self.server.script(""), keep=True)).response()
            self.server.process.kill()
            self.assertTrue(client.is_closed())
        self.server.process.wait()
        self.server.process.returncode = 0

    def test_bad_settings_stop_the_start(self) -> None:
        for options in (["--fastcgi", str(free_ports(1)[0])], ["-t"]):
            result = subprocess.run([SERVER, *options, "-d", "kiln.jit=maybe"], capture_output=True,
                                    text=True, timeout=PATIENCE_SECONDS)
            self.assertEqual(result.returncode, 1)
            self.assertIn("kiln.jit", result.stderr)

    @unittest.skipUnless(os.geteuid() == 0, "only root can become another user")
    def test_user(self) -> None:
        server = self.start("--user", "nobody", on_path=True)
        server.folder.chmod(0o755)
        nobody = pwd.getpwnam("nobody").pw_uid
        self.assertEqual(server.run("echo posix_getuid(), ' ', posix_geteuid();").body, f"{nobody} {nobody}")
        self.assertEqual((server.folder / "socket").stat().st_uid, nobody)


class Reload(ServerTest):
    def setUp(self) -> None:
        self.server = self.start("--workers", "2", "-c", "php.ini", files={"php.ini": "precision=0"})
        self.script = self.server.script("echo ini_get('precision');", "public/index.php")

    def reload(self, precision: int) -> None:
        self.server.write("php.ini", f"precision={precision}")
        self.server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: self.server.fetch(self.script).body == str(precision), "the new settings")

    def test_no_request_is_lost(self) -> None:
        is_over = threading.Event()

        def load(kind: str) -> set[str]:
            seen: set[str] = set()
            with self.server.connect() as kept, closing(connect_http(self.server.http_port)) as browser:
                while not is_over.is_set() or "5" not in seen:
                    if kind == "kept":
                        seen.add(kept.send(request(self.script, keep=True)).response().body)
                    else:
                        seen.add(ask(browser, "/", b"x").text if kind == "http" else
                                 self.server.fetch(self.script).body)
            return seen

        with ThreadPoolExecutor(6) as pool:
            results = pool.map(load, ["kept", "http", "fresh"] * 2)
            try:
                for precision in range(1, 6):
                    self.reload(precision)
            finally:
                is_over.set()
            self.assertLessEqual(set().union(*results), set("012345"))
        self.assertEqual(self.server.status()["reloads"], 5)

    def test_running_requests_finish_and_idle_connections_move(self) -> None:
        with self.server.connect() as running, self.server.connect() as idle:
            old = idle.send(request(self.server.script("echo getmypid();"), keep=True)).response().body
            running.send(request(self.server.script(WAIT + "echo ini_get('precision');")))
            self.server.await_file("started")
            self.reload(7)
            self.server.write("go", "")
            self.assertEqual(running.response().body, "0")
            wait_until(lambda: not os.path.exists(f"/proc/{old}"), "the old process to end")
            self.assertEqual(idle.send(request(self.script)).response().body, "7")

    def test_bad_settings_leave_the_old_process(self) -> None:
        self.server.fetch(self.script)
        self.server.write("php.ini", "precision=(")
        self.server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "not reloaded" in self.server.log.read_text(), "the complaint")
        self.assertEqual(self.server.fetch(self.script).body, "0")
