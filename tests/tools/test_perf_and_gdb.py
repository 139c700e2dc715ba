"""The real perf and GDB name PHP functions and lines. A machine may forbid sampling or tracing."""

import os
import re
import shutil
import unittest
from pathlib import Path

from tool_test import KILN, ORBIT, ToolTest, line_marked, run, settings

STEP, TRAVEL, MAIN = (line_marked(ORBIT, mark) for mark in ("step", "travel", "main"))
GDB = ["gdb", "-nx", "-batch"]
RECORD = ["perf", "record", "--quiet", "--no-buildid-cache", "--event=cpu-clock:u", "--clockid=monotonic"]


def can_sample() -> bool:
    return bool(shutil.which("perf")) and run(*RECORD, "--output=-", "true").returncode == 0


def can_trace() -> bool:
    return bool(shutil.which("gdb")) and "exited normally" in run(*GDB, "-ex", "run", "true").stdout


class PerfTest(ToolTest):
    def record(self, mode: str, *options: str) -> Path:
        """A shell gives the process's id, and then becomes the engine."""
        data = self.folder / f"{mode}.data"
        command = ["sh", "-c", 'echo $$; exec "$@"', "sh", KILN, *settings(perf=mode), ORBIT]
        printed = self.output(*RECORD, *options, f"--output={data}", *command,
                              env={**os.environ, "JITDUMPDIR": str(self.folder)})
        self.addCleanup(Path(f"/tmp/perf-{printed.split()[0]}.map").unlink, missing_ok=True)
        return data

    def test_a_map_has_a_line_for_each_part(self) -> None:
        code = f"$argv[1] = 0; require '{ORBIT}'; echo getmypid();"
        process = self.output(KILN, *settings(perf="map"), "-r", code).split()[-1]
        path = Path(f"/tmp/perf-{process}.map")
        self.addCleanup(path.unlink)
        parts = sorted((int(start, 16), int(size, 16), name) for start, size, name in
                       (line.split(" ", 2) for line in path.read_text().splitlines()))
        expected = {"kiln_stubs", "php::travel", "php::travel [cold]", "php::Orbit::step [profiling]"}
        self.assertLessEqual(expected, {name for _, _, name in parts})
        for (start, size, _), (following, _, _) in zip(parts, parts[1:]):
            self.assertLessEqual(start + size, following)

    def test_a_forked_child_has_a_map_of_its_own(self) -> None:
        code = """function parent_only() {} function child_only() {} parent_only();
                  if (pcntl_fork()) { pcntl_wait($status); } else { child_only(); } echo getmypid(), ' ';"""
        processes = self.output(KILN, *settings(perf="map", jit="profile"), "-r", code).split()
        paths = [Path(f"/tmp/perf-{process}.map") for process in processes]
        for path in paths:
            self.addCleanup(path.unlink)
        self.assertEqual([re.findall(r"\w+_only", path.read_text()) for path in paths],
                         [["parent_only", "child_only"], ["parent_only"]])

    @unittest.skipUnless(can_sample(), "perf cannot sample here")
    def test_perf_report_names_functions_and_their_callers(self) -> None:
        data = self.record("map", "-g")
        self.assertRegex(self.output("perf", "report", "--stdio", "-i", data), r"\d% +kiln .* php::travel\n")
        self.assertRegex(self.output("perf", "script", "-F", "ip,sym", "-i", data),
                         r"(?s)php::travel\n.* kiln_run\n")

    @unittest.skipUnless(can_sample(), "perf cannot sample here")
    def test_perf_annotate_shows_the_lines_of_an_inlined_function(self) -> None:
        injected = self.folder / "injected.data"
        perf: list[str | Path] = ["perf", "--buildid-dir", self.folder / "cache"]
        self.output(*perf, "inject", "--jit", "-i", self.record("jitdump"), "-o", injected)
        listing = self.output(*perf, "annotate", "--stdio", "--print-line", "-i", injected, "php::travel")
        self.assertRegex(listing, rf"// orbit\.php:{STEP}\n")
        self.assertIn("return ($x * $x + 12345)", listing)


@unittest.skipUnless(can_trace(), "GDB cannot trace here")
class GdbTest(ToolTest):
    def php_frames(self, commands: list[str], **values: str) -> list[tuple[str, int]]:
        script = [f"--eval-command={command}" for command in ["set breakpoint pending on", *commands, "bt"]]
        trace = self.output(*GDB, *script, "--args", KILN, *settings(gdb=1, **values), ORBIT, "0")
        self.assertRegex(trace, r"\bmain \(.*main\.c")
        frames = re.findall(rf"^#\d+ +(?:0x\w+ in )?(\S+) \(\) at {re.escape(ORBIT)}:(\d+)$", trace,
                            re.MULTILINE)
        return [(name, int(line)) for name, line in frames]

    def test_a_backtrace_from_a_breakpoint_in_an_inlined_function(self) -> None:
        frames = self.php_frames([f"break orbit.php:{STEP}", "ignore 1 20", "run"], jit="eager")
        self.assertEqual(frames, [("Orbit::step", STEP), ("travel", TRAVEL), ("{main}", MAIN)])

    def test_a_backtrace_from_a_builtin_through_profiling_translations(self) -> None:
        frames = self.php_frames(["break php_getrusage", "run"], jit="profile")
        self.assertEqual([name for name, _ in frames], ["cpu_seconds", "{main}"])
