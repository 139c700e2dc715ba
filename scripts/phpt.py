"""Reads and runs .phpt files.

A test has the sections TEST, FILE, and EXPECT or EXPECTF. It may also have INI and ENV (one
NAME=VALUE on a line, where {PWD} is the test's folder), ARGS, STDIN, and CLEAN (a script to run
afterwards). Output includes stderr, and is compared without the white space at its ends.
"""

import difflib
import os
import re
import shlex
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

SECTIONS = {"TEST", "FILE", "EXPECT", "EXPECTF", "INI", "ENV", "ARGS", "STDIN", "CLEAN"}
PLACEHOLDERS = {
    "%%": "%",
    "%e": "/",
    "%s": r"[^\r\n]+",
    "%S": r"[^\r\n]*",
    "%a": ".+",
    "%A": ".*",
    "%w": r"\s*",
    "%i": r"[+-]?\d+",
    "%d": r"\d+",
    "%x": "[0-9a-fA-F]+",
    "%f": r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[Ee][+-]?\d+)?",
    "%c": ".",
    "%0": r"\x00",
}
PATTERN_PART = re.compile("(%r.*?%r|" + "|".join(PLACEHOLDERS) + ")")
# It maps bytes to characters one to one, so that tests may hold and print anything.
ENCODING = "latin-1"
LONGEST_DIFFERENCE = 40


class MalformedTest(Exception):
    pass


@dataclass(frozen=True)
class Finished:
    status: int | None  # negative for a signal, and None if time ran out
    output: str


def run_process(command: list[str], timeout: float, folder: Path, stdin: str = "",
                environment: dict[str, str] | None = None) -> Finished:
    """If time runs out, the process is killed with all its children."""
    with subprocess.Popen(command, cwd=folder, env={**os.environ, **(environment or {})},
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          start_new_session=True) as process:
        try:
            output, _ = process.communicate(stdin.encode(ENCODING), timeout)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return Finished(None, "")
    return Finished(process.returncode, output.decode(ENCODING))


def abnormal_end(finished: Finished) -> str | None:
    if finished.status is None:
        return "ran out of time"
    if finished.status < 0:
        return f"was killed: {signal.strsignal(-finished.status)}"
    return None


def parse_sections(text: str) -> dict[str, str]:
    before, *parts = re.split(r"^--([A-Z_]+)--\r?(?:\n|\Z)", text, flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2]))
    if before or len(sections) * 2 != len(parts):
        raise MalformedTest("it has text before the first section, or a section twice")
    if unknown := sections.keys() - SECTIONS:
        raise MalformedTest(f"it has unknown sections: {', '.join(sorted(unknown))}")
    if not {"TEST", "FILE"} <= sections.keys() or ("EXPECT" in sections) == ("EXPECTF" in sections):
        raise MalformedTest("it needs TEST, FILE, and one of EXPECT and EXPECTF")
    return sections


def matches_format(pattern: str, text: str) -> bool:
    def translate(index: int, part: str) -> str:
        if index % 2 == 0:
            return re.escape(part)
        return PLACEHOLDERS.get(part) or f"(?:{part[2:-2]})"

    expression = "".join(translate(index, part) for index, part in enumerate(PATTERN_PART.split(pattern)))
    return re.fullmatch(expression, text, re.DOTALL | re.ASCII) is not None


def normalize(text: str) -> str:
    return text.replace("\r\n", "\n").strip(" \t\r\n")


class Test:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sections = parse_sections(path.read_bytes().decode(ENCODING))

    def run(self, command: list[str], timeout: float) -> str | None:
        """Runs the test with a command such as `kiln -d NAME=VALUE`, and tells what went wrong."""
        settings = [word for setting in self._settings("INI") for word in ("-d", setting)]
        arguments = shlex.split(self._native("ARGS"))
        finished = self._run_script("FILE", command + settings, arguments, timeout)
        if "CLEAN" in self.sections:
            self._run_script("CLEAN", command, [], timeout)
        if reason := abnormal_end(finished):
            return f"{reason}\n{finished.output[-2000:]}"
        return self._difference(normalize(finished.output))

    def _native(self, section: str) -> str:
        return os.fsdecode(self.sections.get(section, "").encode(ENCODING))

    def _settings(self, section: str) -> list[str]:
        lines = self._native(section).replace("{PWD}", str(self.path.parent)).splitlines()
        return [line.strip() for line in lines if line.strip()]

    def _run_script(self, section: str, command: list[str], arguments: list[str], timeout: float) -> Finished:
        """The script stands beside the test while it runs, so that __DIR__ finds the test's own files."""
        script = self.path.with_suffix(".php")
        environment = {name: value for name, _, value in (it.partition("=") for it in self._settings("ENV"))}
        script.write_bytes(self.sections[section].encode(ENCODING))
        try:
            return run_process([*command, str(script), *arguments], timeout, self.path.parent,
                               self.sections.get("STDIN", ""), environment)
        finally:
            script.unlink(missing_ok=True)

    def _difference(self, output: str) -> str | None:
        is_format = "EXPECTF" in self.sections
        expected = normalize(self.sections["EXPECTF" if is_format else "EXPECT"])
        if matches_format(expected, output) if is_format else expected == output:
            return None
        wanted, got = expected.split("\n"), output.split("\n")
        if is_format:
            # Lines that match their patterns are no part of the difference.
            for index, (pattern, line) in enumerate(zip(wanted, got)):
                if matches_format(pattern, line):
                    wanted[index] = line
        lines = list(difflib.unified_diff(wanted, got, "expected", "actual", lineterm="", n=2))
        return "\n".join(lines[:LONGEST_DIFFERENCE])
