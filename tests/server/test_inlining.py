"""What a server inlines depends on how often a request makes the call."""

import gzip
import json

from harness import Server, ServerTest, get

SITE = """
    function label($n) { return 'a' . $n * 2 . 'b' . $n * 3 . 'c' . $n * 5 . 'd' . $n * 7 . 'e' . $n * 9; }
    function tiny($n) { return $n + 1; }
    function seldom($n) { return label(tiny($n)); }
    function often($n) { return label(tiny($n)); }
    for ($i = 0; $i < 30; $i++) often($i);
    echo seldom(0);"""
EXPECTED = {("seldom", "tiny"): "inlined",
            ("seldom", "label"): "a request makes the call only a few times",
            ("often", "tiny"): "inlined",
            ("often", "label"): "inlined"}


def verdicts(server: Server) -> dict[tuple[str, str], str]:
    lines = gzip.decompress(get(server.status_port, "/profile").body).splitlines()
    records = [json.loads(line) for line in lines[1:]]
    names = {record["id"]: record["name"] for record in records if record["record"] == "function"}
    return {(names[region["function"]], names[call["target"]]): call["verdict"]
            for region in records if region["record"] == "region" for call in region["calls"]
            if names[region["function"]] in ("seldom", "often")}


class Inlining(ServerTest):
    def serve(self, server: Server, requests: int) -> None:
        script = server.script(SITE, "site.php")
        for _ in range(requests):
            self.assertEqual(server.fetch(script).body, "a2b3c5d7e9")

    def test_a_call_made_once_in_a_request_stays_a_call(self) -> None:
        server = self.start("-d", "kiln.background=0")
        self.serve(server, 300)
        self.assertEqual(verdicts(server), EXPECTED)

        get(server.status_port, "/retranslate-all", b"")
        self.assertEqual(verdicts(server), EXPECTED)

        saved = server.folder / "saved.profile"
        saved.write_bytes(get(server.status_port, "/profile").body)
        restarted = self.start("-d", "kiln.background=0", "-d", f"kiln.profile_in={saved}")
        self.serve(restarted, 3)
        self.assertEqual(verdicts(restarted), EXPECTED)
