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
