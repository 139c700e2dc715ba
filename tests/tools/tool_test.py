"""What the tests of the tools share."""

import gzip
import json
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"
KILN = str(BUILD / "kiln")
PROF = str(BUILD / "kiln-prof")
ORBIT = str(HERE / "orbit.php")
TIMEOUT_SECONDS = 120

Json = dict[str, Any]


def run(*command: str | Path, **options: Any) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, errors="replace",
                          timeout=TIMEOUT_SECONDS, stdin=subprocess.DEVNULL, **options)


def settings(**values: str | Path | int) -> list[str]:
    """Compiling on the calling thread makes a run independent of the machine's speed."""
    return ["-n", "-dkiln.background=0"] + [f"-dkiln.{name}={value}" for name, value in values.items()]


def line_marked(path: str | Path, mark: str) -> int:
    lines = Path(path).read_text().splitlines()
    return next(number for number, line in enumerate(lines, start=1) if line.endswith(f"// {mark}"))


def read_records(path: Path) -> list[Json]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


class ToolTest(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    @staticmethod
    def output(*command: str | Path, **options: Any) -> str:
        finished = run(*command, **options)
        if finished.returncode:
            raise AssertionError(f"{command} ended with {finished.returncode}: {finished.stderr}")
        return finished.stdout

    @classmethod
    def report(cls, *arguments: str | Path) -> Json:
        result: Json = json.loads(cls.output(PROF, *arguments, "--json"))
        return result
