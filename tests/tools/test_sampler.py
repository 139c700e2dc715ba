"""kiln.sample. Each program runs for a set processor time, so the number of samples is the same anywhere."""

import re
from pathlib import Path
from xml.etree import ElementTree

from tool_test import HERE, KILN, ORBIT, PROF, ToolTest, line_marked, run, settings

BUSY = HERE / "busy.php"


class SamplerTest(ToolTest):
    def sample(self, *arguments: str | Path, **values: str) -> Path:
        path = self.folder / "samples.profile"
        self.output(KILN, *settings(sample=path, **values), *arguments)
        return path

    def share_of(self, path: Path, pattern: str) -> float:
        stacks = [line.rsplit(" ", 1) for line in self.output(PROF, "flame", path, "--folded").splitlines()]
        matching = sum(int(time) for stack, time in stacks if re.fullmatch(pattern, stack))
        return matching / sum(int(time) for _, time in stacks)

    def test_time_goes_to_the_line_of_an_inlined_function(self) -> None:
        path = self.sample(ORBIT)
        time = self.report("summary", path)["time"]
        self.assertAlmostEqual(time["total_ms"], 400, delta=200)
        self.assertGreater(time["tier_ms"]["inlined"], time["total_ms"] / 2)
        self.assertGreater(self.share_of(path, r"\{main\};travel;Orbit::step"), 0.5)
        for name, mark, member in [("step", "step", "self_ms"), ("travel", "travel", "total_ms")]:
            [function] = self.report("function", path, name)["functions"]
            [line] = [line for line in function["lines"] if line["line"] == line_marked(ORBIT, mark)]
            self.assertGreater(line[member], time["total_ms"] / 2)
            self.assertGreater(line["count"], 0)

    def test_time_goes_to_the_tier_that_ran(self) -> None:
        for mode, tier in [("off", "interpreter"), ("profile", "profiling")]:
            path = self.sample(ORBIT, "0.2", jit=mode)
            time = self.report("summary", path)["time"]
            self.assertGreater(time["tier_ms"][tier], 0.8 * time["total_ms"])
            self.assertIn("return ($x * $x", self.output(PROF, "function", path, "step"))

    def test_stacks_are_whole(self) -> None:
        outer = r"\{main\};repeat;\{closure:\d+\};"
        for work, pattern in [("pattern", outer + "preg_match"), ("library", outer + "gzdeflate"),
                              ("callback", outer + r"array_map;\{closure:\d+\};spin"),
                              ("generator", outer + "Generator::current;spinning;spin"),
                              ("fiber", outer + "Fiber::start;spin"), ("eval", outer + r"\{main\}"),
                              ("deep", r"\[outer calls\](;descend){255};spin"), ("switching", outer + ".*")]:
            with self.subTest(work):
                self.assertGreater(self.share_of(self.sample(BUSY, work, jit="eager"), pattern), 0.5)

    def test_samples_survive_merging_and_the_engine_can_start_from_them(self) -> None:
        path, merged = self.sample(ORBIT, "0.1"), self.folder / "merged.profile"
        self.output(PROF, "merge", path, path, "-o", merged)
        once, twice = (self.report("flame", each)["total_ms"] for each in (path, merged))
        self.assertAlmostEqual(twice, 2 * once)
        self.assertEqual(run(KILN, *settings(profile_in=merged), ORBIT, "0").stderr, "")

    def test_a_flame_graph_is_well_formed_and_keeps_names_as_text(self) -> None:
        path, name = self.folder / "named.profile", "<script>'&\u0001"
        path.write_text('{"format":"kiln-profile","version":1,"stats":{}}\n'
                        '{"record":"sampled","id":1,"name":"<script>\'&\\u0001"}\n'
                        '{"record":"stack","id":1,"sampled":1,"tier":"builtin","us":3000}\n'
                        '{"record":"stack","id":2,"caller":1,"sampled":1,"tier":"builtin","us":1000}\n'
                        '{"record":"end"}\n')
        boxes = ElementTree.fromstring(self.output(PROF, "flame", path)).findall("{*}g")
        self.assertEqual([box.findtext("{*}text") for box in boxes], ["all"] + 2 * [name[:-1] + "\ufffd"])
        self.assertEqual([float(box[1].attrib["width"]) for box in boxes], [1180, 1180, 295])
        self.assertEqual(self.report("summary", path)["hottest"][0]["total_ms"], 4)

    def test_a_file_that_cannot_be_written_is_named(self) -> None:
        finished = run(KILN, *settings(sample="/dev/null/x"), "-r", "1;")
        self.assertIn("cannot write kiln.sample to", finished.stderr)
