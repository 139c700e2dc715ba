"""Sessions across requests and threads."""

from concurrent.futures import ThreadPoolExecutor

from harness import ServerTest

COUNT = "session_start(); $n = $_SESSION['n'] ?? 0; usleep(500); echo $_SESSION['n'] = $n + 1;"


class Sessions(ServerTest):
    options = ["--workers", "4"]

    def test_requests_of_one_session_take_turns(self) -> None:
        script = self.server.script(COUNT)
        first = self.server.fetch(script)
        self.assertIn("Pragma: no-cache", first.headers)
        [cookie] = [line.split()[1] for line in first.headers if line.startswith("Set-Cookie: PHPSESSID=")]
        with ThreadPoolExecutor(4) as pool:
            counts = pool.map(lambda _: int(self.server.fetch(script, HTTP_COOKIE=cookie).body), range(40))
        self.assertEqual(sorted(counts), list(range(2, 42)))

    def test_fatal_error_saves_and_unlocks(self) -> None:
        cookie = "PHPSESSID=abc"
        self.server.run("session_start(); $_SESSION['n'] = 7; eval('class int {}');", HTTP_COOKIE=cookie)
        self.assertEqual(self.server.run(COUNT, HTTP_COOKIE=cookie).body, "8")

    def test_a_handler_that_dies_leaves_nothing_locked(self) -> None:
        cookie = "PHPSESSID=abc"
        for failure in ("eval('class int {}')", "exit", "throw new Exception", "session_destroy()"):
            self.server.run(f"""session_set_save_handler(new class extends SessionHandler {{
                function write($id, $data): bool {{ {failure}; return false; }} }});
                session_start(); $_SESSION['n'] = 7; session_commit();""", HTTP_COOKIE=cookie)
            self.assertEqual(self.server.run(COUNT + "session_destroy();", HTTP_COOKIE=cookie).body, "1")

    def test_strict_mode_and_a_store_that_is_not_there(self) -> None:
        script = self.server.script("echo session_start() ? session_id() : 'none';")
        for setting, pattern in (("use_strict_mode=0", "^old$"), ("use_strict_mode=1", "^old$"),
                                 ("save_handler=redis", "^none$")):
            response = self.server.fetch(script, HTTP_COOKIE="PHPSESSID=old", PHP_VALUE=f"session.{setting}")
            self.assertRegex(response.body, pattern)
        self.assertIn('Cannot find session save handler "redis"', response.log)
        response = self.server.fetch(script, HTTP_COOKIE="PHPSESSID=x", PHP_VALUE="session.use_strict_mode=1")
        self.assertRegex(response.body, "^[0-9a-f]{32}$")
        self.assertIn(f"Set-Cookie: PHPSESSID={response.body}; path=/", response.headers)
