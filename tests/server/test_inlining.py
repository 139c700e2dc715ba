"""What is inlined depends on how often a call runs, against all the work that the process does."""

import gzip
import json
from typing import Any

from harness import Server, ServerTest, get, wait_until

SITE = """
    function label($n) { return 'a' . $n * 2 . 'b' . $n * 3 . 'c' . $n * 5 . 'd' . $n * 7 . 'e' . $n * 9; }
    function tiny($n) { return $n + 1; }
    function page($n) { return label(tiny($n)); }
    function other_work() {
        for ($until = processor_time() + 1e-3; processor_time() < $until;);
    }
    function processor_time() {
        $usage = getrusage();
        return $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'] +
            ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e6;
    }
    other_work();
    for ($left = (int) $_GET['calls']; $left; $left--) $text = call_user_func_array('page', [0]);
    echo $text;"""
SELDOM = {"tiny": "inlined", "label": "the call is too seldom"}
HOT = {"tiny": "inlined", "label": "inlined"}


def profile_of(server: Server) -> list[Any]:
    text = gzip.decompress(get(server.status_port, "/profile").body)
    return [json.loads(line) for line in text.splitlines()]


def verdicts(server: Server) -> dict[str, str]:
    """Those in the region of `page`, by callee."""
    records = profile_of(server)[1:]
    names = {record["id"]: record["name"] for record in records if record["record"] == "function"}
    regions = [record for record in records if record["record"] == "region"]
    return {names[call["target"]]: call["verdict"]
            for region in regions if names[region["function"]] == "page" for call in region["calls"]}


class Inlining(ServerTest):
    def serve_until(self, server: Server, calls: int, expected: dict[str, str]) -> None:
        script = server.script(SITE, "site.php")

        def has_verdicts() -> bool:
            for _ in range(20):
                self.assertEqual(server.fetch(script, QUERY_STRING=f"calls={calls}").body, "a2b3c5d7e9")
            return verdicts(server) == expected

        wait_until(has_verdicts, f"the verdicts {expected}")

    def test_a_seldom_call_stays_a_call_until_it_quickens(self) -> None:
        server = self.start()
        self.serve_until(server, 1, SELDOM)
        self.serve_until(server, 5000, HOT)

    def test_a_saved_profile_knows_its_pace(self) -> None:
        server = self.start()
        self.serve_until(server, 1, SELDOM)
        saved = server.folder / "saved.profile"
        saved.write_bytes(get(server.status_port, "/profile").body)
        restarted = self.start("-d", f"kiln.profile_in={saved}")
        self.serve_until(restarted, 1, SELDOM)
        self.assertGreater(profile_of(restarted)[0]["stats"]["restored_profiles"], 0)
