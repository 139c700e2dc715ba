"""kiln-prof's commands, on profiles that the engine has just written."""

import gzip
import json
import random
from pathlib import Path
from typing import Any

from tool_test import HERE, KILN, PROF, Json, ToolTest, line_marked, read_records, run, settings

SHAPES = HERE / "shapes.php"


def line_of(function: Json, mark: str) -> Json:
    return next(line for line in function["lines"] if line["line"] == line_marked(SHAPES, mark))


def places_in(value: Any) -> list[tuple[Any, Any]]:
    """Each container within a JSON value, with each of its keys."""
    keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else []
    return [place for key in keys for place in [(value, key), *places_in(value[key])]]


class KilnProfTest(ToolTest):
    ints: Path
    floats: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.ints, cls.floats = cls.folder / "ints.profile", cls.folder / "floats.profile"
        cls.output(KILN, *settings(profile_out=cls.ints), SHAPES)
        cls.output(KILN, *settings(profile_out=cls.floats, disable="inlining"), SHAPES, "1", "floats")

    def function(self, path: Path, name: str) -> Json:
        [function] = self.report("function", path, name)["functions"]
        return dict(function)

    def test_summary_agrees_with_the_records(self) -> None:
        records = read_records(self.ints)
        regions = [record for record in records if record.get("record") == "region"]
        summary = self.report("summary", self.ints)
        self.assertEqual(summary["stats"], records[0]["stats"])
        self.assertEqual(summary["code"]["hot_bytes"], sum(region["hot_bytes"] for region in regions))
        self.assertEqual(summary["tiers"]["optimized"], len({region["function"] for region in regions}))
        counts = [row["instructions"] for row in summary["hottest"]]
        self.assertEqual(counts, sorted(counts, reverse=True))
        sites = [site for record in records for site in record.get("sites", [])]
        self.assertEqual(sum(counts), sum(site["count"] for site in sites))
        text = self.output(PROF, "summary", self.ints, "--top", "1")
        self.assertIn(summary["hottest"][0]["name"], text.splitlines()[-1])

    def test_function_has_counts_types_targets_and_verdicts(self) -> None:
        total = self.function(self.ints, "total")
        self.assertEqual((total["name"], total["tier"]), ("Geometry\\total", "optimized"))
        self.assertNotIn("count", line_of(total, "never"))
        [call] = [site for site in line_of(total, "call")["sites"] if site["op"] == "CALL"]
        self.assertEqual([target["name"] for target in call["callees"]],
                         ["Geometry\\Square::area", "Geometry\\Circle::area"])
        self.assertAlmostEqual(call["callees"][0]["share"], 0.75, delta=0.1)
        text = self.output(PROF, "function", self.ints, "\\geometry\\TOTAL")
        self.assertRegex(text, r"\d+ +\d+ \|         \$sum \+= \$shape->area\(\$side\);")
        self.assertIn(f"line {line_marked(SHAPES, 'call')}  Geometry\\Square::area: inlined", text)
        self.assertIn("Geometry\\by_name: not inlined: needs a frame of its own", text)

    def test_a_name_finds_all_that_match_it_best(self) -> None:
        self.assertEqual(len(self.report("function", self.ints, "area")["functions"]), 2)
        self.assertEqual(self.function(self.ints, "Circ")["name"], "Geometry\\Circle::area")
        missing = run(PROF, "function", self.ints, "volume")
        self.assertEqual(missing.returncode, 1)
        self.assertIn("no function named volume", missing.stderr)

    def test_the_hot_path_of_a_region_goes_round_its_loop(self) -> None:
        [region] = [region for region in self.function(self.ints, "total")["regions"] if region["pc"] == 0]
        hot = {block["pc"]: block for block in region["blocks"] if block["hot"]}
        self.assertIn(line_marked(SHAPES, "call"), [block["line"] for block in hot.values()])
        self.assertNotIn(line_marked(SHAPES, "last"), [block["line"] for block in hot.values()])
        edges = [edge for block in region["blocks"] for edge in block["edges"]]
        self.assertEqual([edge["to"] in hot for edge in edges if edge["hot"]], [True] * len(hot))
        self.assertIn(True, [edge["leaves"] for edge in edges])

    def test_exits_say_what_was_expected_and_seen(self) -> None:
        exits = self.report("exits", self.ints)["exits"]
        counts = [exit["count"] for exit in exits]
        self.assertEqual(counts, sorted(counts, reverse=True))
        self.assertIn(("Geometry\\total", "Int", "Float"),
                      [(exit["function"], exit.get("expected"), exit.get("seen")) for exit in exits])
        self.assertIn("was expected to be Int, but was Float", self.output(PROF, "exits", self.ints))

    def test_diff(self) -> None:
        self.assertEqual(self.output(PROF, "diff", self.ints, self.ints), "No function differs.\n")
        diff = self.report("diff", self.ints, self.floats)
        self.assertEqual(diff["stats"]["inlined_calls"]["after"], 0)
        [total] = [pair for pair in diff["functions"] if pair["name"] == "Geometry\\total"]
        self.assertEqual(total["after"]["code_bytes"], self.function(self.floats, "total")["code_bytes"])
        self.assertAlmostEqual(total["share_change"], total["after"]["share"] - total["before"]["share"])
        self.assertIn("Geometry\\total", self.output(PROF, "diff", self.ints, self.floats))

    def test_merging_one_profile_changes_nothing(self) -> None:
        copy = self.folder / "copy.profile"
        self.output(PROF, "merge", self.ints, "-o", copy)
        for arguments in (["summary"], ["exits"], ["function", ""]):
            self.assertEqual(self.report(arguments[0], copy, *arguments[1:]),
                             self.report(arguments[0], self.ints, *arguments[1:]))

    def test_merging_adds_counts_and_widens_types_and_the_engine_takes_the_result(self) -> None:
        merged, stats = self.folder / "merged.profile", self.folder / "stats.json"
        self.assertEqual(self.report("merge", self.ints, self.floats, "-o", merged)["profiles"], 2)
        a, b, both = (self.function(path, "by_name") for path in (self.ints, self.floats, merged))
        self.assertEqual(both["calls"], a["calls"] + b["calls"])
        lines = [line_of(self.function(path, "Square::area"), "square") for path in (self.floats, merged)]
        types = [set(line["sites"][0]["types"][0].split("|")) for line in lines]
        self.assertEqual(types, [{"Float"}, {"Int", "Float"}])
        self.assertEqual(self.output(KILN, *settings(profile_in=merged, stats=stats), SHAPES), "3.25\n")
        self.assertGreater(json.loads(stats.read_text())["restored_profiles"], 2)

    def test_control_characters_do_not_reach_the_terminal(self) -> None:
        path = self.folder / "escapes.profile"
        path.write_bytes(gzip.decompress(self.ints.read_bytes()).replace(b"// never", b"\\u001b[2J\\u009b"))
        self.assertIn("\ufffd[2J\ufffd", self.output(PROF, "function", path, "total"))

    def test_a_byte_order_mark_and_carriage_returns_change_nothing(self) -> None:
        path = self.folder / "edited.profile"
        path.write_bytes(b"\xef\xbb\xbf" + gzip.decompress(self.ints.read_bytes()).replace(b"\n", b"\r\n"))
        self.assertEqual(self.report("summary", path), self.report("summary", self.ints))

    def test_bad_files_are_refused_by_name(self) -> None:
        whole = self.ints.read_bytes()
        plain = gzip.decompress(whole)
        path = self.folder / "bad.profile"
        for content, cause in [(b"", "cut short"), (b"<?php\n", "not a Kiln profile"),
                               (whole[:-30], "damaged"),
                               (plain.replace(b'"version":1', b'"version":9'), "version"),
                               (plain.rpartition(b'{"record":"end"')[0], "cut short")]:
            path.write_bytes(content)
            finished = run(PROF, "summary", path)
            self.assertEqual(finished.returncode, 1)
            self.assertRegex(finished.stderr, f"cannot read {path}: .*{cause}")
        self.assertIn("has no samples", run(PROF, "flame", self.ints).stderr)
        self.assertIn("cannot write", run(PROF, "html", self.ints, "-o", self.folder / "no" / "page").stderr)

    def test_misuse_is_named(self) -> None:
        for arguments in ("", "sum a", "diff a", "merge a", "exits a --top x"):
            finished = run(PROF, *arguments.split())
            self.assertEqual(finished.returncode, 2, arguments)
            self.assertIn("kiln-prof", finished.stderr)

    def test_no_record_crashes_it(self) -> None:
        path, out = self.folder / "scrambled.profile", self.folder / "out"
        sampled = [{"record": "sampled", "id": 1, "name": "f", "path": "f.php", "hash": "0", "code": "0"},
                   {"record": "stack", "id": 1, "sampled": 1, "line": 3, "tier": "inlined", "us": 4000}]
        values: list[Any] = [0, 1, 2, 2**32 - 1, 2**63 - 1, -1, 0.5, "", "x", None, [], {}]
        accepted = 0
        for seed in range(40):
            chance = random.Random(seed)
            records = read_records(self.ints)
            records[-1:-1] = json.loads(json.dumps(sampled))
            for container, key in chance.sample(places_in(records) + 20 * places_in(records[-3:-1]), 2):
                alike = [value for value in values if isinstance(value, type(container[key]))]
                container[key] = chance.choice(alike if chance.random() < 0.9 else values)
            path.write_text("".join(json.dumps(record) + "\n" for record in records))
            for command in (["html", path, "-o", out], ["merge", path, self.ints, path, "-o", out],
                            ["function", path, ""], ["diff", path, self.ints], ["flame", path]):
                status = run(PROF, *[str(word) for word in command]).returncode
                self.assertIn(status, (0, 1), (seed, command))
                accepted += status == 0
        self.assertGreater(accepted, 10)
