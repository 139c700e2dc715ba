"""The tools in a server, where requests are shorter than a sample and share threads."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor

from harness import ServerTest, get, wait_until

# A compiled regular expression has no unwind data.
WORK = """function work() { for ($i = $x = 1; $i < 20000; $i++) $x = $x * 31 % ($i + 7); return $x; }
          echo work(), preg_match('/b.*?c\\d\\d\\z/', str_repeat('abcdefgh', 100) . 'x1');"""


class Sampling(ServerTest):
    def test_the_live_profile_has_samples_before_and_after_retranslating(self) -> None:
        server = self.start("-d", f"kiln.sample={self.server.folder}/samples", "-d", "kiln.gdb=1",
                            "--workers", "3")
        script = server.script(WORK)
        expected = self.server.run(WORK).body

        def has_sampled_optimized_work() -> bool:
            with ThreadPoolExecutor(3) as pool:
                self.assertEqual(set(pool.map(lambda _: server.fetch(script).body, range(30))), {expected})
            lines = gzip.decompress(get(server.status_port, "/profile").body).splitlines()
            records = [json.loads(line) for line in lines[1:]]
            names = {record["id"]: record["name"] for record in records if record["record"] == "sampled"}
            return any(names[stack["sampled"]] == "work" and stack["tier"] in ("optimized", "inlined")
                       and stack["us"] for stack in records if stack["record"] == "stack")

        wait_until(has_sampled_optimized_work, "a sample")
        get(server.status_port, "/retranslate-all", b"")
        wait_until(lambda: has_sampled_optimized_work() and server.status()["phase"] == "optimized",
                   "retranslate-all")
