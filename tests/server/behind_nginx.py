"""kiln-server behind a real nginx, which keeps its connections: requests, isolation, failures and deploys."""

import hashlib
import os
import random
import shutil
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from fastcgi import Client
from harness import Daemon, Page, ServerTest, ask, connect_http, free_ports, get, wait_until
from test_http import FORM, MULTIPART, multipart
from test_isolation import WORK
from test_sessions import COUNT

NGINX = shutil.which("nginx") or "/usr/sbin/nginx"
CONFIGURATION = """daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_max_body_size 20m;
    client_body_temp_path temp; fastcgi_temp_path temp; proxy_temp_path temp; scgi_temp_path temp;
    uwsgi_temp_path temp;
    upstream kiln { server unix:%(folder)s/socket; keepalive 8; }
    server {
        listen 127.0.0.1:%(port)d;
        root %(folder)s/public;
        include /etc/nginx/fastcgi_params;
        fastcgi_param SCRIPT_FILENAME $document_root$fastcgi_script_name;
        fastcgi_param PATH_INFO $fastcgi_path_info if_not_empty;
        fastcgi_param PHP_VALUE "upload_max_filesize=10M \\n precision=5";
        fastcgi_param PHP_ADMIN_VALUE "memory_limit=32M";
        fastcgi_param SHOP live;
        fastcgi_split_path_info ^(.+?\\.php)(/.*)$;
        fastcgi_keep_conn on;
        fastcgi_next_upstream off;
        location = / { rewrite ^ /index.php last; }
        location / { try_files $uri /index.php$is_args$args; }
        location ~ \\.php(/|$) { fastcgi_pass kiln; }
    }
}"""


class NginxTest(ServerTest):
    options = ["--workers", "4"]

    def setUp(self) -> None:
        self.server = self.start(*self.options, on_path=True)
        folder, [self.port] = self.server.folder, free_ports(1)
        configuration = self.server.write("nginx.conf", CONFIGURATION % {"folder": folder, "port": self.port})
        self.nginx = Daemon([NGINX, "-e", "stderr", "-p", str(folder), "-c", str(configuration)], self.port,
                            folder, folder / "nginx.log")
        self.addCleanup(self.nginx.close)

    def page(self, code: str) -> str:
        """Gives a new script's path in a URL."""
        name = f"{hashlib.md5(code.encode()).hexdigest()}.php"
        self.server.script(code, f"public/{name}")
        return f"/{name}"

    def get(self, path: str, body: bytes | None = None, **headers: str) -> Page:
        return get(self.port, path, body, "", **headers)

    @contextmanager
    def load(self, path: str, check: Callable[[str], None]) -> Iterator[None]:
        """Meanwhile several clients post without pause. nginx repeats no POST, so a lost one shows."""
        is_over = threading.Event()

        def post() -> None:
            with closing(connect_http(self.port)) as connection:
                while True:
                    page = ask(connection, path, b"x")
                    if page.status != 200:
                        self.fail(f"{page.status}: {self.nginx.log.read_text()[-2000:]}")
                    check(page.text)
                    if is_over.is_set():
                        return

        with ThreadPoolExecutor(3) as pool:
            clients = [pool.submit(post) for _ in range(3)]
            try:
                yield
            finally:
                is_over.set()
            for client in clients:
                client.result()


class Requests(NginxTest):
    def test_input(self) -> None:
        self.server.script("""echo json_encode([$_GET, $_POST, $_COOKIE, $_SERVER['REQUEST_URI'],
            getenv('SHOP'), $_SERVER['PATH_INFO'] ?? '', ini_get('precision'),
            ini_set('memory_limit', '1G')]);""", "public/index.php")
        page = self.get("/cart?a[]=1", b"b=%C3%A9", Content_Type=FORM, Cookie="c=d")
        self.assertEqual(page.json(),
                         [{"a": ["1"]}, {"b": "é"}, {"c": "d"}, "/cart?a[]=1", "live", "", "5", False])
        self.assertEqual(self.get("/index.php/x/y").json()[5], "/x/y")
        self.assertEqual(self.get("/missing.php").status, 404)

    def test_large_bodies_both_ways(self) -> None:
        content = random.Random(1).randbytes(6_000_000)
        upload = multipart(('name="f"; filename="x"', content))
        page = self.get(self.page("readfile($_FILES['f']['tmp_name']);"), upload, Content_Type=MULTIPART)
        self.assertTrue(page.body == content)
        self.assertTrue(self.get(self.page("readfile('php://input');"), content).body == content)
        page = self.get(self.page("echo count($_POST);"), b"a=" + bytes(9 << 20), Content_Type=FORM)
        self.assertEqual(page.text, "0")

    def test_status_headers_and_cookies(self) -> None:
        page = self.get(self.page("""header('Location: /x', true, 303);
            setcookie('a', '1'); setcookie('b', '2');"""))
        self.assertEqual((page.status, page.headers["Location"], page.headers.get_all("Set-Cookie")),
                         (303, "/x", ["a=1", "b=2"]))

    def test_many_warnings_before_the_head(self) -> None:
        path = self.page("for ($i = 0; $i < 5000; $i++) echo $none; echo 'ok';")
        self.assertEqual(self.get(path).text, "ok")
        self.assertIn("Undefined variable $none", self.nginx.log.read_text())

    def test_flushing_and_finishing_early(self) -> None:
        path = self.page("""header('X-Accel-Buffering: no'); echo 'a'; flush();
            while (!glob('go')) usleep(1000); echo 'b'; fastcgi_finish_request();
            while (!glob('on')) usleep(1000); touch('done');""")
        with closing(connect_http(self.port)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            self.assertEqual(response.read(1), b"a")
            self.server.write("public/go", "")
            self.assertEqual(response.read(), b"b")
        self.server.write("public/on", "")
        self.server.await_file("public/done")


class Isolation(NginxTest):
    def test_definitions(self) -> None:
        path = self.page(WORK)

        def check(n: int) -> None:
            factor, sides = (2, 3) if n % 2 else (5, 4)
            expected = sum(i * factor + sides + n for i in range(3000))
            self.assertEqual(self.get(f"{path}?n={n}").text, f"{expected} 3000 txxxx")

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(check, range(300)))

    def test_surroundings(self) -> None:
        path = self.page("""$n = (int) $_GET['n'];
            $look = fn() => [basename(getcwd()), umask() === $n, getenv('N'), ini_get('precision'),
                setlocale(LC_TIME, 0), trim(shell_exec('echo $N $(umask) $(basename $(pwd))'))];
            $before = $look();
            mkdir("d$n"); chdir("d$n"); umask($n); putenv("N=$n"); ini_set('precision', $n);
            setlocale(LC_TIME, 'C.UTF-8'); usleep(5000);
            echo json_encode([$before, $look()]);""")
        mask = os.umask(0)
        os.umask(mask)

        def check(n: int) -> None:
            self.assertEqual(self.get(f"{path}?n={n}").json(), [
                ["public", n == mask, False, "5", "C", f"{mask:04o} public"],
                [f"d{n}", True, str(n), str(n), "C.UTF-8", f"{n} {n:04o} d{n}"]])

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(check, range(40)))

    def test_locks(self) -> None:
        paths = [self.page(COUNT),
                 self.page("""flock($file = fopen('count', 'c+'), LOCK_EX); $n = (int) fgets($file) + 1;
                     usleep(500); rewind($file); fwrite($file, $n); echo $n;""")]
        for path in paths:
            with ThreadPoolExecutor(8) as pool:
                counts = pool.map(lambda path: int(self.get(path, Cookie="PHPSESSID=a").text), [path] * 80)
            self.assertEqual(sorted(counts), list(range(1, 81)))


class Failures(NginxTest):
    expects_deaths = True

    def well(self, text: str) -> None:
        self.assertEqual(text, "well")

    def test_each_ends_its_own_request(self) -> None:
        failures = {
            "throw new Exception('secret');": "Uncaught Exception: secret",
            "syntax error": "Parse error",
            "for (;;) $a[] = str_repeat('x', 999);": "Allowed memory size of 33554432 bytes",
            "function f() { f(); } f();": "Allowed memory size of 33554432 bytes",
            "set_time_limit(1); for (;;);": "Maximum execution time",
        }
        with self.load(self.page("echo 'well';"), self.well):
            for code, message in failures.items():
                page = self.get(self.page(code))
                self.assertEqual((page.status, page.body), (500, b""))
                self.assertIn(message, self.nginx.log.read_text())
            path = self.page("""register_shutdown_function(fn() => touch(connection_status()));
                for (;;) { echo str_repeat('x', 9999); flush(); usleep(1000); }""")
            with Client(self.port) as client:
                client.send(f"GET {path} HTTP/1.0\r\n\r\n".encode()).reader.read(1)
            self.server.await_file("public/1")
        self.assertEqual(self.server.status()["restarts"], 0)

    def test_death_of_the_process(self) -> None:
        self.assertEqual(self.get(self.page("posix_kill(getmypid(), 9); sleep(60);")).status, 502)
        self.well(self.get(self.page("echo 'well';")).text)
        self.assertEqual(self.server.status()["restarts"], 1)

    def test_reloads(self) -> None:
        with self.load(self.page("usleep(random_int(0, 2000)); echo 'well';"), self.well):
            for reloads in range(1, 9):
                self.server.process.send_signal(signal.SIGHUP)
                wait_until(lambda: self.server.status()["reloads"] == reloads, "the new process")
                wait_until(lambda: self.server.status()["requests"] > 30, "it to serve")

    def test_stopping(self) -> None:
        path = self.page("touch('started'); while (!glob('go')) usleep(1000); echo 'well';")
        with ThreadPoolExecutor(1) as pool:
            page = pool.submit(self.get, path)
            self.server.await_file("public/started")
            self.server.process.terminate()
            wait_until(lambda: not (self.server.folder / "socket").exists(), "the socket to go")
            self.server.write("public/go", "")
            self.well(page.result().text)


INDEX = """require __DIR__ . '/price.php';
for ($i = $sum = 0; $i < 2000; $i++) $sum += (new Price)->of($i);
echo Price::VERSION, ' ', $sum;"""
LONG_AGO = 1_000_000_000


def price(version: int) -> str:
    """All versions up to 9 have the same size."""
    return f"<?php class Price {{ const VERSION = {version}; function of($n) {{ return $n * {version}; }} }}"


class DeployTest(NginxTest):
    def consistent(self, text: str) -> None:
        version, total = map(int, text.split())
        self.assertEqual(total, version * sum(range(2000)))

    def version(self) -> int:
        text = self.get("/").text
        self.consistent(text)
        return int(text.split()[0])

    def put(self, folder: Path, version: int, modified: int = LONG_AGO) -> None:
        folder.mkdir(exist_ok=True)
        if not (folder / "index.php").exists():
            (folder / "index.php").write_text(f"<?php {INDEX}")
        (folder / "next").write_text(price(version))
        os.utime(folder / "next", (modified, modified))
        (folder / "next").rename(folder / "price.php")

    def switch(self, release: str) -> None:
        if not self.server.public.is_symlink():
            self.server.public.rename(self.server.folder / "first")
        (self.server.folder / "link").symlink_to(release)
        (self.server.folder / "link").rename(self.server.public)

    def await_caching(self, folder: Path) -> None:
        """A file that has just changed is read each time, which would prove nothing."""
        probe = self.server.script("echo +array_all($_GET, fn($path) => opcache_is_script_cached($path));")
        query = f"a={folder}/index.php&b={folder}/price.php"
        wait_until(lambda: self.version() and self.server.fetch(probe, QUERY_STRING=query).body == "1",
                   "the files to be cached")


class Deploys(DeployTest):
    options = ["--workers", "4", "-d", "opcache.revalidate_freq=1"]

    def test_changed_files_and_a_rollback(self) -> None:
        self.put(self.server.public, 1)
        with self.load("/index.php", self.consistent):
            for version, modified in ((2, LONG_AGO + 9), (3, LONG_AGO + 9), (1, LONG_AGO)):
                self.await_caching(self.server.public)
                self.put(self.server.public, version, modified)
                wait_until(lambda: self.version() == version, f"version {version}")

    def test_switched_symlinks(self) -> None:
        for version in (1, 2, 3):
            self.put(self.server.folder / f"v{version}", version)
        self.switch("v1")
        self.await_caching(self.server.folder / "v1")
        with self.load("/index.php", self.consistent):
            for version in (2, 3, 1):
                self.switch(f"v{version}")
                wait_until(lambda: self.version() == version, f"version {version}")
                self.await_caching(self.server.folder / f"v{version}")


class DeploysWithoutTimestamps(DeployTest):
    options = ["--workers", "4", "-d", "opcache.validate_timestamps=0"]

    def test_nothing_changes_until_it_is_asked_for(self) -> None:
        first, second = self.server.folder / "v1", self.server.folder / "v2"
        self.put(first, 1)
        self.put(second, 9)
        self.switch("v1")
        steps: list[tuple[int, Callable[[], None], str]] = [
            (2, lambda: self.put(first, 2), "opcache_invalidate('public/price.php');"),
            (3, lambda: self.put(first, 3), "opcache_reset();"),
            (9, lambda: self.switch("v2"), "opcache_reset();"),
        ]
        with self.load("/index.php", self.consistent):
            for version, change, code in steps:
                self.await_caching(first)
                old = self.version()
                change()
                self.assertEqual(self.version(), old)
                self.server.run(code)
                self.assertEqual(self.version(), version)
            self.await_caching(second)
            self.put(second, 4)
            self.server.process.send_signal(signal.SIGHUP)
            wait_until(lambda: self.version() == 4, "the reload")
