"""What the engine prints when it dies of a signal. No program can crash it, so the test sends one."""

import resource
import signal
import subprocess
import time
from pathlib import Path

from tool_test import KILN, TIMEOUT_SECONDS, ToolTest, settings

PROGRAM = """<?php
function inner($stream) { return fgets($stream); }
function outer($stream) { return inner($stream); }
$stream = fopen('php://memory', 'r');
for ($i = 0; $i <= 1000; $i++) {
    outer($i == 1000 ? STDIN : $stream);
}
"""


def is_asleep(process: "subprocess.Popen[str]") -> bool:
    return Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[0] == "S"


class CrashReportTest(ToolTest):
    def crash(self, number: signal.Signals, mode: str) -> str:
        script = self.folder / "waits.php"
        script.write_text(PROGRAM)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with subprocess.Popen([KILN, *settings(jit=mode), script], text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            while process.poll() is None and not is_asleep(process):
                time.sleep(0.01)
            process.send_signal(number)
            self.assertEqual(process.wait(TIMEOUT_SECONDS), -number)
            return process.communicate()[1].replace(str(script), "waits.php")

    def test_it_names_native_and_php_frames(self) -> None:
        report = self.crash(signal.SIGSEGV, "on")
        self.assertRegex(report, "^kiln: crashed with SIGSEGV\nNative frames:\n")
        self.assertRegex(report, r"(?s) php_fgets\+0x.* php::.* main\+0x")
        self.assertRegex(report, r"PHP frames:\n  #0  fgets \[builtin\]\n"
                                 r"  #1  inner \[inlined\] waits.php:2\n"
                                 r"  #2  outer \[\w+\] waits.php:3\n  #3  \{main\} \[\w+\] waits.php:6\n$")

    def test_it_needs_no_jit(self) -> None:
        self.assertRegex(self.crash(signal.SIGABRT, "off"),
                         r"(?s)SIGABRT.*#1  inner \[interpreter\] waits.php:2\n")
