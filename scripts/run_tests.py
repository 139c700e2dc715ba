"""Runs the unit tests, the server's tests, and each .phpt test under tests/phpt in every mode of the JIT."""

import argparse
import os
import re
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import phpt

ROOT = Path(__file__).resolve().parent.parent
PYTHON_TEST_FOLDERS = ["profiles", "server", "tools"]  # those of databases need servers installed
MODES = ["off", "profile", "eager", "on"]
EMULATED_MODES = ["eager", "on"]
UNIT_TIMEOUT_SECONDS = 600
CRITERION_TOTALS = re.compile(r"Passing: (\d+) \| Failing: (\d+)")


@dataclass(frozen=True)
class Build:
    folder: Path
    emulator: str | None = None

    def program(self, name: str) -> Path:
        """scripts/arm64.sh writes a wrapper for each program that is emulated."""
        return self.folder / (f"{name}-qemu" if self.emulator else name)

    def can_run(self, test: Path) -> bool:
        """A test's folder is named after its extension. Of the Python tests, the server's take any build."""
        if not self.emulator:
            return True
        if name_of(test) in (ROOT / "tests" / "not-emulated.txt").read_text().split():
            return False
        if test.suffix == ".py":
            return test.parent.name == "server"
        return test.parent.name not in (self.folder / "left-out-extensions.txt").read_text().split()


NATIVE = Build(ROOT / "build")
ARM64 = Build(ROOT / "build-arm64", "qemu-aarch64")


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    reports: list[str] = field(default_factory=list)

    def fail(self, name: str, reason: str, count: int = 1) -> None:
        self.failed += count
        self.reports.append(f"FAIL {name}\n{reason.rstrip()}\n")


def name_of(path: Path) -> str:
    return str(path.relative_to(ROOT))


def run_unit_tests(folder: Path, build: Build) -> Tally:
    """A Criterion program counts for each of its tests, and any other program for one."""
    tally = Tally()
    program = build.folder / "unit" / f"test-{folder.name}"
    if not program.exists():
        tally.fail(name_of(folder), f"{program} is not built")
        return tally
    command = [build.emulator, str(program)] if build.emulator else [str(program)]
    finished = phpt.run_process(command, UNIT_TIMEOUT_SECONDS, ROOT)
    totals = CRITERION_TOTALS.search(finished.output)
    tally.passed, failing = (int(totals[1]), int(totals[2])) if totals else (int(finished.status == 0), 0)
    if finished.status != 0 or failing:
        tally.fail(name_of(folder), f"{finished.output}{phpt.abnormal_end(finished) or ''}", max(failing, 1))
    return tally


def run_python_tests(path: Path, build: Build) -> Tally:
    tally = Tally()
    command = [sys.executable, "-B", "-m", "unittest", path.stem]
    environment = {"KILN_SERVER": str(build.program("kiln-server")), **os.environ}
    finished = phpt.run_process(command, UNIT_TIMEOUT_SECONDS, path.parent, environment=environment)
    total = re.search(r"^Ran (\d+) test", finished.output, re.MULTILINE)
    failing = len(set(re.findall(r"^(?:FAIL|ERROR): (.*)", finished.output, re.MULTILINE)))
    tally.passed = int(total[1]) - failing if total else 0
    if finished.status != 0:
        tally.fail(name_of(path), finished.output, max(failing, 1))
    return tally


def run_phpt(path: Path, binary: Path, modes: list[str], timeout: float) -> Tally:
    """The modes take turns, since a test may write files."""
    tally = Tally()
    try:
        test = phpt.Test(path)
    except phpt.MalformedTest as error:
        tally.fail(name_of(path), f"is malformed: {error}")
        return tally
    modes_by_problem: dict[str, list[str]] = {}
    for mode in modes:
        problem = test.run([str(binary), "-n", "-d", f"kiln.jit={mode}"], timeout)
        if problem is None:
            tally.passed += 1
        else:
            modes_by_problem.setdefault(problem, []).append(mode)
    for problem, failing in modes_by_problem.items():
        tally.fail(f"{name_of(path)} [{', '.join(failing)}]", problem, len(failing))
    return tally


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/test", description=__doc__)
    parser.add_argument("filters", nargs="*", metavar="FILTER",
                        help="run only tests whose path contains one of these, such as unit/vasm or phpt/")
    parser.add_argument("--arm64", dest="build", action="store_const", const=ARM64, default=NATIVE,
                        help="cross-compile into build-arm64/, and run the tests under emulation")
    parser.add_argument("--mode", action="append", choices=MODES,
                        help="a kiln.jit mode (default: all; under emulation, eager and on)")
    parser.add_argument("--binary", type=Path,
                        help="the program that runs .phpt tests; give php to check what they expect")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many tests run at once")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one run of a .phpt test")
    return parser.parse_args()


def collect_jobs(options: argparse.Namespace) -> list[Callable[[], Tally]]:
    build: Build = options.build
    binary = (options.binary or build.program("kiln")).absolute()
    modes = options.mode or (EMULATED_MODES if build.emulator else MODES)

    def chosen(pattern: str) -> list[Path]:
        paths = sorted(ROOT.glob(pattern))
        wanted = [path for path in paths if any(part in name_of(path) for part in options.filters or [""])]
        for folder, count in Counter(path.parent for path in wanted if not build.can_run(path)).items():
            print(f"Skipped {count} in {name_of(folder)}, which this build cannot run", file=sys.stderr)
        return [path for path in wanted if build.can_run(path)]

    jobs: list[Callable[[], Tally]] = []
    jobs += [partial(run_unit_tests, path.parent, build) for path in chosen("tests/unit/*/CMakeLists.txt")]
    jobs += [partial(run_python_tests, path, build) for folder in PYTHON_TEST_FOLDERS
             for path in chosen(f"tests/{folder}/test_*.py")]
    jobs += [partial(run_phpt, path, binary, modes, options.timeout)
             for path in chosen("tests/phpt/**/*.phpt")]
    return jobs


def main() -> int:
    options = parse_arguments()
    jobs = collect_jobs(options)
    if not jobs:
        print("No test matches", *options.filters, file=sys.stderr)
        return 2
    passed = failed = 0
    pool = ThreadPoolExecutor(options.jobs)
    try:
        for future in [pool.submit(job) for job in jobs]:
            tally = future.result()
            passed += tally.passed
            failed += tally.failed
            for report in tally.reports:
                sys.stdout.buffer.write(report.encode(phpt.ENCODING, "replace") + b"\n")
                sys.stdout.buffer.flush()
    finally:
        pool.shutdown(cancel_futures=True)  # so that an interrupt does not wait for every test
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
