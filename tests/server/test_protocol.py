"""FastCGI itself, the requests that are refused, and stopping."""

import time

import fastcgi
from fastcgi import begin, pairs, record, request, stream
from harness import ServerTest


class Protocol(ServerTest):
    options = ["--workers", "1", "--timeout", "1", "--max-body", "1000"]

    def test_kept_connection(self) -> None:
        script = self.server.script("echo $_GET['n'];")
        with self.server.connect() as client:
            client.send(b"".join(request(script, keep=n < 2, QUERY_STRING=f"n={n}") for n in range(3)))
            self.assertEqual([client.response().body for _ in range(3)], ["0", "1", "2"])
            self.assertTrue(client.is_closed())

    def test_socket_path(self) -> None:
        self.assertEqual(self.start(on_path=True).run("echo 'hi';").body, "hi")

    def test_records_that_run_nothing(self) -> None:
        with self.server.connect() as client:
            client.send(record(fastcgi.GET_VALUES, pairs({"FCGI_MPXS_CONNS": "", "OTHER": ""}), 0))
            self.assertEqual(client.read_record(),
                             (fastcgi.GET_VALUES_RESULT, pairs({"FCGI_MPXS_CONNS": "0"})))
            self.assertEqual(client.send(record(99, b"", 0)).read_record(),
                             (fastcgi.UNKNOWN, b"c" + bytes(7)))
            self.assertEqual(client.send(begin(True, role=2)).read_record()[1][4], 3)
            self.assertEqual(client.send(begin(True) + begin(request_id=2)).read_record()[1][4], 1)
            self.assertEqual(client.send(record(fastcgi.ABORT)).read_record(), (fastcgi.END, bytes(8)))
            self.assertEqual(client.send(request(self.server.script("echo 'hi';"))).response().body, "hi")

    def test_only_php_files_run(self) -> None:
        picture = self.server.script("echo 'ran';", "picture.jpg")
        self.assertEqual(self.server.fetch(picture).status, 403)
        self.assertEqual(self.server.fetch(picture / "x.php").status, 403)
        missing = self.server.fetch(picture.with_name("missing.php"))
        self.assertEqual((missing.status, missing.log), (404, "Primary script unknown\n"))
        lenient = self.start("-d", "security.limit_extensions=.phtml .jpg", "-d", "cgi.fix_pathinfo=0")
        self.assertEqual([lenient.fetch(path).status for path in (picture, picture / "x.jpg")], [200, 404])

    def test_script_names_as_web_servers_give_them(self) -> None:
        script = self.server.script('echo "$_SERVER[SCRIPT_NAME] $_SERVER[PATH_INFO] $_SERVER[PHP_SELF]";')
        for prefix in ("", "proxy:fcgi://localhost:9000"):
            response = self.server.fetch(script, SCRIPT_FILENAME=f"{prefix}{script}/b/c",
                                         SCRIPT_NAME="/a.php/b/c")
            self.assertEqual(response.body, "/a.php /b/c /a.php/b/c")

    def test_malformed_requests(self) -> None:
        for data in (b"GET / HTTP/1.1\r\n\r\n", begin() + stream(fastcgi.PARAMS, b"\x7f\x7fshort"),
                     begin() + stream(fastcgi.PARAMS, pairs({"A": "\0"})), begin() + record(fastcgi.STDIN)):
            with self.server.connect() as client:
                self.assertTrue(client.send(data).is_closed())

    def test_oversized_body(self) -> None:
        self.assertEqual(self.server.run("echo 'ran';", bytes(1001)).status, 413)

    def test_stalled_request_holds_no_worker(self) -> None:
        script = self.server.script("echo 'hi';")
        whole = request(script, b"body")
        with self.server.connect() as stalled, self.server.connect() as slow:
            stalled.send(whole[:-10])
            slow.send(whole[:21])
            self.assertEqual(self.server.fetch(script).body, "hi")
            self.assertEqual(slow.send(whole[21:]).response().body, "hi")
            self.assertTrue(stalled.is_closed())

    def test_stopping_finishes_requests(self) -> None:
        script = self.server.script("touch('started'); usleep(300000); echo 'finished';")
        with self.server.connect() as running, self.server.connect() as queued:
            running.send(request(script, keep=True))
            while not (self.server.folder / "started").exists():
                time.sleep(0.01)
            queued.send(request(script))
            self.assertEqual(self.server.stop(), 0)
            self.assertEqual([running.response().body, queued.response().body], ["finished"] * 2)
