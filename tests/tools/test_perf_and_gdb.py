"""The real perf and GDB name PHP functions and lines. A machine may forbid sampling or tracing."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import KILN, ORBIT, ToolTest, line_marked, run, settings

STEP, TRAVEL, MAIN = (line_marked(ORBIT, mark) for mark in ("step", "travel", "main"))
RECORD = ["perf", "record", "--quiet", "--no-buildid-cache", "--event=cpu-clock:u", "--clockid=monotonic"]


def can_sample() -> bool:
    return bool(shutil.which("perf")) and run(*RECORD, "--output=-", "true").returncode == 0


def can_trace() -> bool:
    return bool(shutil.which("gdb")) and "exited normally" in run("gdb", "-nx", "-batch", "-ex", "run", "true").stdout


class PerfTest(ToolTest):
    def record(self, mode: str, *options: str) -> Path:
        """A shell gives the process's id, and then becomes the engine."""
        data = self.folder / f"{mode}.data"
        printed = self.output(*RECORD, *options, f"--output={data}", "sh", "-c", 'echo $$; exec "$@"', "sh", KILN,
                              *settings(perf=mode), ORBIT, env={**os.environ, "JITDUMPDIR": str(self.folder)})
        self.addCleanup(Path(f"/tmp/perf-{printed.split()[0]}.map").unlink, missing_ok=True)
        return data

    def test_a_map_has_a_line_for_each_part(self) -> None:
        with subprocess.Popen([KILN, *settings(perf="map"), ORBIT, "0"], stdout=subprocess.DEVNULL) as process:
            path = Path(f"/tmp/perf-{process.pid}.map")
        self.addCleanup(path.unlink)
        parts = sorted((int(start, 16), int(size, 16), name) for start, size, name in
                       (line.split(" ", 2) for line in path.read_text().splitlines()))
        self.assertLessEqual({"kiln_stubs", "php::travel", "php::travel [cold]", "php::Orbit::step [profiling]"},
                             {name for _, _, name in parts})
        for (start, size, _), (following, _, _) in zip(parts, parts[1:]):
            self.assertLessEqual(start + size, following)

    @unittest.skipUnless(can_sample(), "perf cannot sample here")
    def test_perf_report_names_functions_and_their_callers(self) -> None:
        data = self.record("map", "-g")
        self.assertRegex(self.output("perf", "report", "--stdio", "-i", data), r"\d% +kiln .* php::travel\n")
        self.assertRegex(self.output("perf", "script", "-F", "ip,sym", "-i", data), r"(?s)php::travel\n.* kiln_run\n")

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
        script = [word for command in ["set breakpoint pending on", *commands, "bt"] for word in ("-ex", command)]
        trace = self.output("gdb", "-nx", "-batch", *script, "--args", KILN, *settings(gdb=1, **values), ORBIT, "0")
        self.assertRegex(trace, r"\bmain \(.*main\.c")
        frames = re.findall(rf"^#\d+ +(?:0x\w+ in )?(\S+) \(\) at {re.escape(ORBIT)}:(\d+)$", trace, re.MULTILINE)
        return [(name, int(line)) for name, line in frames]

    def test_a_backtrace_from_a_breakpoint_in_an_inlined_function(self) -> None:
        frames = self.php_frames([f"break orbit.php:{STEP}", "ignore 1 20", "run", "info frame"], jit="eager")
        self.assertEqual(frames, [("Orbit::step", STEP), ("travel", TRAVEL), ("{main}", MAIN)])

    def test_a_backtrace_from_a_builtin_through_profiling_translations(self) -> None:
        frames = self.php_frames(["break php_getrusage", "run"], jit="profile")
        self.assertEqual([name for name, _ in frames], ["cpu_seconds", "{main}"])
