"""As much at once as can be, for scripts/sanitize-threads: whatever requests share gets used by several."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

from harness import ServerTest, get, wait_until
from test_isolation import WORK
from test_stale_code import LASTING, LEAF, PAGE, version

LIBRARY = """
enum Suit: string { case Hearts = 'h'; }
#[Attribute] class Marked { function __construct(public int $n) {} }
#[Marked(1)] class Row { public ?DateTimeImmutable $at = null; function __get($name) { return $name; } }
function rows($n) { for ($i = 0; $i < $n; $i++) yield "k$i" => ['id' => $i, 'suit' => Suit::from('h')]; }
session_id('s' . $_GET['n'] % 3); session_start(); $_SESSION['n'] = $_GET['n'];
$row = new Row; $row->at = new DateTimeImmutable('2020-06-01 12:00', new DateTimeZone('Europe/Paris'));
$db = new PDO('sqlite::memory:');
try { intdiv(1, 0); } catch (Error $error) { $trace = $error->getTraceAsString(); }
set_time_limit(100); setlocale(LC_ALL, 'C.UTF-8'); putenv("N=$_GET[n]"); ini_set('precision', 10);
if ($_GET['n'] % 10 == 0) { opcache_reset(); shell_exec('true'); gc_collect_cycles(); }
echo json_encode([count(iterator_to_array(rows(200))), unserialize(serialize($row))->at->format('P'),
    (new ReflectionClass($row))->getAttributes()[0]->newInstance()->n, $row->{"p$_GET[n]"} === "p$_GET[n]",
    preg_match("/^a{1,$_GET[n]}b?$/u", 'a'), mb_strtoupper('é'), strlen(hash('sha256', 'x')),
    $db->query('select 6 * 7')->fetchColumn(), is_file(realpath(__FILE__))]);
"""


class Everything(ServerTest):
    def setUp(self) -> None:
        pass

    def check(self, *options: str) -> None:
        server = self.start("--workers", "4", "-d", "opcache.revalidate_freq=0", *options,
                            files={".user.ini": "precision=12"})
        work, library, page = server.script(WORK), server.script(LIBRARY), server.script(PAGE)
        fatal = server.script("ini_set('memory_limit', '4M'); for (;;) $a[] = str_repeat('x', 9999);")
        server.script(LASTING, "lasting.php")
        server.script(LEAF, "leaf.php")
        is_over = threading.Event()

        def client(seed: int) -> None:
            chance = random.Random(seed)
            while not is_over.is_set():
                n = chance.randrange(1, 1000)
                query = f"n={n}"
                self.assertRegex(server.fetch(work, QUERY_STRING=query).body, r"^\d+ 3000 txxxx$")
                self.assertEqual(server.fetch(library, QUERY_STRING=query).json(),
                                 [200, "+02:00", 1, True, 1, "É", 64, 42, True])
                self.assertRegex(server.fetch(page, version(n), QUERY_STRING=query).body, rf"^\d+ \d+ {n}$")
                self.assertEqual(server.fetch(fatal).status, 500)

        def await_figure(name: str, least: int) -> None:
            wait_until(lambda: any(c.done() for c in clients) or server.status()[name] >= least, name)

        with ThreadPoolExecutor(4) as pool:
            clients = [pool.submit(client, seed) for seed in range(4)]
            try:
                for turn in range(1, 5):
                    await_figure("requests", 100 * turn)
                    await_figure("uptime_seconds", 4 * turn)  # Stale code is looked for every few seconds.
                    self.assertEqual(get(server.status_port, "/profile").status, 200)
                    get(server.status_port, "/retranslate-all", b"")
                    await_figure("retranslate_all_runs", turn)
            finally:
                is_over.set()
            for finished in clients:
                finished.result()
        self.assertGreater(server.status()["optimized_regions"], 0)

    def test_compiling_in_the_background(self) -> None:
        self.check()

    def test_compiling_on_the_workers(self) -> None:
        self.check("-d", "kiln.jit=eager")
