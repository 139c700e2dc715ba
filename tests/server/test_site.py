"""Plain HTTP: the protocol, static files, the front controller, and what must not be served."""

import random
import re
import socket
import tempfile
from contextlib import closing
from pathlib import Path

from fastcgi import Client
from harness import Daemon, ServerTest, ask, connect_http, free_ports, get, program

WHERE = "echo $_SERVER['SCRIPT_NAME'], '|', $_SERVER['PATH_INFO'] ?? '-';"
HOST = b"Host: a\r\n"


def converse(port: int, data: bytes) -> bytes:
    """All that the server says before it closes the connection."""
    with Client(port) as client:
        return client.send(data).reader.read()


class Protocol(ServerTest):
    options = ["--workers", "1", "--max-body", "100000"]

    def test_request(self) -> None:
        self.server.script("echo json_encode([$_GET, $_POST, $_COOKIE, $_SERVER]);", "public/a.php")
        query, fields, cookies, variables = self.server.get(
            "/a.php/b%20c?x=1", b"y=2", Content_Type="application/x-www-form-urlencoded", Cookie="k=v",
            Host="shop.test:81", Proxy="evil").json()
        self.assertEqual([query, fields, cookies], [{"x": "1"}, {"y": "2"}, {"k": "v"}])
        expected = {"REQUEST_URI": "/a.php/b%20c?x=1", "PHP_SELF": "/a.php/b c", "SERVER_NAME": "shop.test",
                    "SERVER_PORT": str(self.server.http_port), "REMOTE_ADDR": "127.0.0.1",
                    "DOCUMENT_ROOT": str(self.server.public), "CONTENT_LENGTH": "3", "HTTP_PROXY": None}
        self.assertEqual({name: variables.get(name) for name in expected}, expected)

    def test_headers_in_any_pieces(self) -> None:
        self.server.script("echo json_encode(getallheaders()), file_get_contents('php://input');",
                           "public/index.php")
        data = (b"PUT / HTTP/1.1\r\n" + HOST + b"X-A: 1 \r\nEmpty:\r\nx-a: 2\r\nX_A: forged\r\n"
                b"Cookie: a=1\r\nCookie: b=2\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n"
                b"2\r\nab\r\n1;x=y\r\nc\r\n0\r\nTrailer: late\r\n\r\n")
        expected = (b'{"Host":"a","X-A":"1, 2","Empty":"","Cookie":"a=1; b=2","Connection":"close",'
                    b'"Transfer-Encoding":"chunked","Content-Length":"3"}abc')
        for size in (1, 7, len(data)):
            with Client(self.server.http_port) as client:
                client.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for start in range(0, len(data), size):
                    client.send(data[start:start + size])
                self.assertEqual(client.reader.read().partition(b"\r\n\r\n")[2], expected)

    def test_framing_keeps_the_connection(self) -> None:
        cases = {
            "echo 'ab';": (200, "2", b"ab"),
            "echo 'a'; flush(); echo 'b';": (200, None, b"ab"),
            "echo str_repeat('x', 300000);": (200, None, b"x" * 300000),
            "header('Content-Length: 2'); echo 'abc';": (200, "2", b"ab"),
            "http_response_code(204); echo 'abc';": (204, None, b""),
            "missing();": (500, "0", b""),
        }
        with closing(connect_http(self.server.http_port)) as connection:
            connection.connect()
            first_socket = connection.sock
            for number, (code, expected) in enumerate(cases.items()):
                self.server.script(code, f"public/{number}.php")
                page = ask(connection, f"/{number}.php")
                self.assertEqual((page.status, page.headers["Content-Length"], page.body), expected)
                self.assertEqual(ask(connection, f"/{number}.php", method="HEAD").status, expected[0])
            self.assertIs(connection.sock, first_socket)
        self.assertIn("Call to undefined function missing()", self.server.log.read_text())

    def test_pipelining_and_old_clients(self) -> None:
        self.server.script("echo '<', $_GET['n']; flush(); echo '>';", "public/index.php")
        answer = converse(self.server.http_port,
                          b"GET /?n=1 HTTP/1.1\r\n" + HOST + b"\r\nGET http://a/?n=2 HTTP/1.0\r\n\r\n")
        self.assertRegex(answer, rb"(?s)chunked\r\n\r\n2\r\n<1\r\n1\r\n>\r\n0\r\n\r\nHTTP.*close\r\n\r\n<2>$")

    def test_bare_line_feeds_and_raw_targets(self) -> None:
        self.server.script("echo $_SERVER['REQUEST_URI'], '|', $_GET['é'], '|', $_SERVER['HTTP_A'], '|';"
                           "readfile('php://input');", "public/index.php")
        data = "POST /ü?é=ö#x HTTP/1.0\nA: ß\nUpgrade: h2c\nConnection: upgrade\nContent-Length: 2\n\n\n\n"
        answer = converse(self.server.http_port, data.encode())
        self.assertEqual(answer.partition(b"\r\n\r\n")[2].decode(), "/ü?é=ö#x|ö|ß|\n\n")

    def test_continue(self) -> None:
        self.server.script("readfile('php://input');", "public/index.php")
        with Client(self.server.http_port) as client:
            client.send(b"POST / HTTP/1.1\r\n" + HOST + b"Expect: 100-continue\r\nContent-Length: 2\r\n"
                        b"Connection: close\r\n\r\n")
            self.assertEqual(client.reader.read(25), b"HTTP/1.1 100 Continue\r\n\r\n")
            self.assertRegex(client.send(b"hi").reader.read(), rb"(?s)^HTTP/1.1 200 .*hi$")

    def test_refusals(self) -> None:
        post = b"POST / HTTP/1.1\r\n" + HOST
        cases = [
            (400, b"nonsense\r\n\r\n"),
            (400, b"GET / HTTP/1.1\r\n\r\n"),
            (400, post + HOST + b"\r\n"),
            (400, post + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\nab"),
            (400, post + b"Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"),
            (400, post + b"Content-Length : 1\r\n\r\na"),
            (400, post + b"A:\rxTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"),
            (400, post + b"\rxGET"),
            (400, post + b"Transfer-Encoding: chunked\r\n\r\n1\r\naXX0\r\n\r\n"),
            (400, post + b"Transfer-Encoding: chunked\r\n\r\n1;a\nb\r\na\r\n0\r\n\r\n"),
            (400, b"G\xc3\xa9T / HTTP/1.1\r\n" + HOST + b"\r\n"),
            (413, post + b"Content-Length: 200000\r\n\r\n" + bytes(200000)),
            (413, post + b"Transfer-Encoding: chunked\r\n\r\nfffff\r\n" + bytes(200000)),
            (414, b"GET /" + b"a" * 20000 + b" HTTP/1.1\r\n\r\n"),
            (431, post + b"A: " + b"a" * 100000 + b"\r\n\r\n"),
            (431, post + b"A: b\r\n" * 300 + b"\r\n"),
            (431, post + b"Transfer-Encoding: chunked\r\n\r\n0\r\n" + b"A: b\r\n" * 100000),
            (501, b"CONNECT a:80 HTTP/1.1\r\n" + HOST + b"\r\n"),
            (501, post + b"Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n"),
            (505, b"GET / HTTP/2.0\r\n\r\n"),
        ]
        for status, data in cases:
            self.assertEqual(converse(self.server.http_port, data)[:12], b"HTTP/1.1 %d" % status, data[:90])


class Files(ServerTest):
    def test_routing(self) -> None:
        self.assertEqual(self.server.get("/").status, 404)
        for name in ("index.php", "shop/index.php", "shop/cart.php"):
            self.server.script(WHERE, f"public/{name}")
        self.server.write("public/docs/index.html", "docs")
        self.server.write("public/a b.txt", "text")
        expected = {"/": "/index.php|-", "/x/y.png": "/index.php|/x/y.png", "/shop/": "/shop/index.php|-",
                    "/shop/cart.php/1": "/shop/cart.php|/1", "/shop/x": "/index.php|/shop/x",
                    "/docs/.././/a%20b.txt": "text", "/a%20b.txt/x.php": "/index.php|/a b.txt/x.php",
                    "/.well-known/x": "/index.php|/.well-known/x", "/docs/": "docs"}
        self.assertEqual({path: self.server.get(path).text for path in expected}, expected)
        self.assertEqual(self.server.get("//a/../shop?x").headers["Location"], "/shop/?x")

    def test_static_files(self) -> None:
        for size in (0, 100, 3_000_000):
            content = random.Random(size).randbytes(size)
            (self.server.public / "a.PNG").write_bytes(content)
            with closing(connect_http(self.server.http_port)) as connection:
                page = ask(connection, "/a.PNG")
                self.assertEqual((page.body, page.headers["Content-Type"]), (content, "image/png"))
                head = ask(connection, "/a.PNG", method="HEAD")
                self.assertEqual(head.headers["Content-Length"], str(size))
                self.assertEqual(ask(connection, "/a.PNG", If_None_Match=page.headers["ETag"]).status, 304)
                self.assertEqual(
                    ask(connection, "/a.PNG", If_Modified_Since=page.headers["Last-Modified"]).status, 304)
                for bounds, part in (("5-9", content[5:10]), ("-7", content[-7:]), ("50-", content[50:])):
                    page = ask(connection, "/a.PNG", Range=f"bytes={bounds}")
                    self.assertEqual((page.status, page.body if size else b""), (206 if size else 416, part))
                self.assertEqual(ask(connection, "/a.PNG", Range="bytes=1-2", If_Range='"old"').body, content)
                self.assertEqual(ask(connection, "/a.PNG", b"x").status, 405)

    def test_nothing_secret_is_served(self) -> None:
        names = [".env", ".git/config", "a/.user.ini", ".well-known/x", "a.PHP", "a.php.bak", "a.php~",
                 "a.php5", "a.phtml", "a.inc"]
        for name in [*names, "../outside.txt", "../public2/a.txt", "../outside.php"]:
            self.server.write(f"public/{name}", "secret")
        self.server.write("public/artisan", "#!/usr/bin/env php\n<?php 'secret';")
        self.server.write("public/source.php", "<? 'secret';")
        self.server.write("public/plain.txt", "plain")
        links = {"out.txt": "../outside.txt", "up": "..", "env.txt": ".env", "source.txt": "source.php",
                 "next.txt": "../public2/a.txt", "run.php": "plain.txt", "out.php": "../outside.php"}
        for name, target in (links | {"fine.txt": str(self.server.public / "plain.txt")}).items():
            (self.server.public / name).symlink_to(target)
        for path in [*names, *links, "artisan", "up/outside.txt", "%2eenv", "a/../.env"]:
            self.assertEqual(self.server.get(f"/{path}").status, 404, path)
        for path in ["/../outside.txt", "/%2e%2e%2foutside.txt", "/a/../../x", "/a%00.txt", "/%zz", "/%2"]:
            self.assertEqual(self.server.get(path).status, 400, path)
        self.assertEqual(self.server.get("/fine.txt").text, "plain")

    def test_a_bare_port_is_loopback(self) -> None:
        listening = re.findall(r"(?m)^ *\d+: (\w+):(\w+) \S+ 0A ", Path("/proc/net/tcp").read_text())
        ports = {self.server.address, self.server.http_port, self.server.status_port}
        self.assertEqual([host for host, port in listening if int(port, 16) in ports], ["0100007F"] * 3)


class Development(ServerTest):
    def test_router(self) -> None:
        self.server.write("public/a.txt", "text")
        self.server.script(f"echo $routed, basename(getcwd()); {WHERE}", "public/sub/index.php")
        self.server.script("""$routed = PHP_SAPI . ' ';
            if ($_SERVER['REQUEST_URI'] !== '/own') return false; echo getcwd();""", "router.php")
        [port] = free_ports(1)
        with tempfile.NamedTemporaryFile() as log:
            command = [str(program("kiln")), "-nS", f"127.0.0.1:{port}", "-t", "public", "router.php"]
            with closing(Daemon(command, port, self.server.folder, Path(log.name))):
                expected = {"/own": str(self.server.folder), "/a.txt": "text", "/x": "Not Found\n",
                            "/sub/x": "cli-server sub/sub/index.php|/x"}
                self.assertEqual({path: get(port, path).text for path in expected}, expected)
                self.assertIn(f"Development Server (http://127.0.0.1:{port}) started", log.read().decode())
