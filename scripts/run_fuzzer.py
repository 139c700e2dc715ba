"""Runs random PHP programs with the JIT off and on, and shrinks those whose output differs."""

import argparse
import os
import random
import re
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import phpt
from fuzzer.generator import TURNS, Node, generate, source_of

BUILD = Path(__file__).resolve().parent.parent / "build"
PASSES = ["simplify", "refine", "gvn", "memory", "ranges", "refcount", "dce", "select", "inlining", "peeling",
          "fuse", "layout"]
# When cycles are collected automatically may differ between tiers.
COMMON_SETTINGS = ["zend.enable_gc=0", "memory_limit=32M", "kiln.check=1"]
LARGEST_OUTPUT = 2 << 20
OUT_OF_ROOM = re.compile("Allowed memory size|Maximum call stack size")  # where, differs between tiers
FEWER_TURNS = [1, 4, 20, 110]
GUARDS_PER_DISCARD = [8000, 30000]  # with fewer, a large program does little but compile
GUESSES_PER_LIE = [5, 20, 80]
SHARE_OF_PHP = 0.05
SHARE_OF_ARM64 = 0.01
EAGER = "kiln.jit=eager"
FAILS_ALLOCATION = "kiln.stress_allocation"


@dataclass(frozen=True)
class Setup:
    engine: Path
    settings: list[str]
    is_php: bool = False

    def program(self, seed: int, turns: int = TURNS) -> list[Node]:
        return generate(seed, turns, self.is_php)

    def __str__(self) -> str:
        return " ".join([str(self.engine), *(f"-d{setting}" for setting in self.settings)])


def draw_settings(dice: random.Random) -> list[str]:
    """A tier, mostly with some passes off or a stress switch on."""
    tier = dice.choice([[EAGER]] * 6 + [["kiln.background=0"]] * 3 + [["kiln.jit=profile"], []])
    guards_per_exit = dice.choice([10, 40, 200])
    exits = f"kiln.stress={guards_per_exit}"
    return tier + dice.choice([
        [], [], [exits], [exits],
        [f"kiln.disable={','.join(dice.sample(PASSES, dice.randint(1, 3)))}"],
        [f"kiln.disable={dice.choice(PASSES)}", exits],
        [f"kiln.stress_registers={dice.randint(4, 7)}"],
        [f"kiln.stress_registers={dice.randint(4, 7)}", exits],
        [f"kiln.stress_code={dice.choice(GUARDS_PER_DISCARD) // guards_per_exit}", exits],
        [f"kiln.stress_profiles={dice.choice(GUESSES_PER_LIE)}"],
        ["kiln.code_limit=128K"],
        [f"kiln.stress_cycles={dice.choice([7, 50, 300])}", "zend.enable_gc=1"],
        [f"{FAILS_ALLOCATION}={dice.randint(1, 60)}"],
    ])


def draw_setup(dice: random.Random, options: argparse.Namespace) -> Setup:
    settings, luck = draw_settings(dice), dice.random()
    if options.php and luck < SHARE_OF_PHP:
        return Setup(options.php.absolute(), [], is_php=True)
    is_emulated = options.arm64 and luck > 1 - SHARE_OF_ARM64
    return Setup((options.arm64 if is_emulated else options.binary).absolute(), settings)


def keeps_behaviour(settings: list[str]) -> bool:
    """The others change when destructors run, or where the program ends; they must only not crash it."""
    return not any(setting.startswith((FAILS_ALLOCATION, "kiln.stress_cycles")) for setting in settings)


@dataclass(frozen=True)
class Difference:
    kind: str  # what shrinking must keep
    text: str


def event_at(line: str, column: int) -> str:
    """What the program was printing there: a destructor's mark, the first words of a message, or a value."""
    if line[:column + 1].rstrip("0123456789 ").endswith("~"):
        return "destructor"
    message = re.search(r"[A-Z][a-z]+ [a-z]+(?=.* (at|on line) \d+$)", line)
    return message[0] if message else "value"


def first_difference(expected: str, actual: str) -> Difference:
    pairs = enumerate(zip_longest(expected.split("\n"), actual.split("\n"), fillvalue="(the end)"), 1)
    number, (wanted, got) = next(pair for pair in pairs if pair[1][0] != pair[1][1])
    column = len(os.path.commonprefix([wanted, got]))
    start = max(0, column - 150)
    return Difference(f"{event_at(got, column)} for {event_at(wanted, column)}",
                      f"line {number} of the output\n  is        {got[start:]!r:.300}\n"
                      f"  should be {wanted[start:]!r:.300}")


@dataclass
class Runner:
    binary: Path
    timeout: float
    folder: Path
    finds_leaks: bool

    def run(self, program: list[Node], setup: Setup) -> phpt.Finished:
        (self.folder / "program.php").write_text(source_of(program))
        options = [f"-d{setting}" for setting in COMMON_SETTINGS + setup.settings]
        # LeakSanitizer cannot see the engine's own roots, and would report what lasts as long as the process.
        environment = {"SHOW_MEMORY": "1" * self.finds_leaks, "ASAN_OPTIONS": "detect_leaks=0"}
        return phpt.run_process([str(setup.engine), "-n", *options, "program.php"], self.timeout, self.folder,
                                environment=environment)

    def interpret(self, program: list[Node]) -> phpt.Finished | None:
        """None if the program outgrows its limits, and so proves nothing."""
        finished = self.run(program, Setup(self.binary, ["kiln.jit=off"]))
        is_too_large = len(finished.output) > LARGEST_OUTPUT or OUT_OF_ROOM.search(finished.output)
        return None if finished.status is None or is_too_large else finished

    def difference(self, program: list[Node], expected: phpt.Finished, setup: Setup) -> Difference | None:
        if has_crashed(expected):
            return Difference("interpreter", f"the interpreter crashed: {expected.output[-300:]}")
        actual = self.run(program, setup)
        if actual == expected or not (keeps_behaviour(setup.settings) or has_crashed(actual)):
            return None
        if actual.status is None:
            return Difference("time", f"it did not end within {self.timeout} seconds")
        if has_crashed(actual):
            return Difference("crash", f"it {phpt.abnormal_end(actual) or 'crashed'}: {actual.output[-300:]}")
        if actual.output == expected.output:
            return Difference("status", f"it ended with {actual.status}")
        return first_difference(expected.output, actual.output)

    def fails(self, program: list[Node], setup: Setup) -> Difference | None:
        expected = self.interpret(program)
        return self.difference(program, expected, setup) if expected else None


def has_crashed(finished: phpt.Finished) -> bool:
    """PHP itself ends with 0, or with 255 after a fatal error; a sanitizer's report gives another status."""
    return finished.status not in (0, 255)


def shrink(nodes: list[Node], still_fails: Callable[[], bool]) -> bool:
    """Drops each node, or puts its children in its place, if the failure stays. True if any went."""
    has_shrunk = False
    for index in reversed(range(len(nodes))):
        node = nodes[index]
        substitutes: list[list[Node]] = [[], node.children] if node.children else [[]]
        for substitute in substitutes:
            nodes[index:index + 1] = substitute
            if still_fails():
                has_shrunk = True
                break
            nodes[index:index + len(substitute)] = [node]
        else:
            has_shrunk |= shrink(node.children, still_fails)
    return has_shrunk


@dataclass
class Outcome:
    is_skipped: bool = False
    report: str | None = None


def shrunk(seed: int, runner: Runner, setup: Setup, kind: str) -> list[Node]:
    """Keeps to one kind of difference, since dropping a statement can bring about another."""
    def shows_it(program: list[Node]) -> bool:
        difference = runner.fails(program, setup)
        return difference is not None and difference.kind == kind

    shorter = (setup.program(seed, turns) for turns in FEWER_TURNS)
    program = next(filter(shows_it, shorter), setup.program(seed))
    while shrink(program, lambda: shows_it(program)):
        pass
    return program


def report_failure(seed: int, runner: Runner, setup: Setup, problem: Difference, shrinks: bool) -> Outcome:
    shrinks &= problem.kind != "time"  # each step would take the whole time limit
    program = shrunk(seed, runner, setup, problem.kind) if shrinks else setup.program(seed)
    path = BUILD / "fuzz" / f"{seed}.php"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source_of(program))
    problem = runner.fails(program, setup) or problem
    return Outcome(report=f"FAIL seed {seed}: {setup} {path}\n{problem.text}\n")


def try_setups(seed: int, runner: Runner, setups: list[Setup], shrinks: bool) -> Outcome:
    """They all take the same program."""
    program = setups[0].program(seed)
    expected = runner.interpret(program)
    if not expected:
        return Outcome(is_skipped=True)
    if expected.output.lstrip().startswith(("Parse error", "Fatal error", "PHP ")):
        invalid = Difference("invalid", f"it is not valid: {expected.output[:300]}")
        return report_failure(seed, runner, Setup(runner.binary, [], setups[0].is_php), invalid, False)
    for setup in setups:
        if problem := runner.difference(program, expected, setup):
            return report_failure(seed, runner, setup, problem, shrinks)
    return Outcome()


def try_seed(seed: int, options: argparse.Namespace) -> Outcome:
    dice = random.Random(seed)
    drawn = [draw_setup(dice, options) for _ in range(options.setups)]
    outcome = Outcome()
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(options.binary.absolute(), options.timeout, Path(folder), options.leaks)
        for is_php in (False, True):
            setups = [setup for setup in drawn if setup.is_php == is_php]
            if setups and not outcome.report:
                outcome = try_setups(seed, runner, setups, options.shrink)
    return outcome


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=100, help="how many seeds to run")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--setups", type=int, default=1, help="how many to draw for each program")
    parser.add_argument("--print", action="store_true",
                        help="only print the first seed's program; with --php, in its form for PHP")
    parser.add_argument("--no-shrink", dest="shrink", action="store_false", help="keep failures whole")
    parser.add_argument("--binary", type=Path, default=BUILD / "kiln", help="the kiln to test")
    parser.add_argument("--php", type=Path, help="a PHP 8.5, to draw now and then")
    parser.add_argument("--arm64", type=Path, help="likewise, a kiln for arm64: build-arm64/kiln-qemu")
    parser.add_argument("--leaks", action="store_true",
                        help="also compare the memory in use at the end; needs a KILN_MALLOC_HEAP build")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many programs run at once")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one run of a program")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    if options.print:
        print(source_of(generate(options.first, is_for_php=bool(options.php))), end="")
        return 0
    failed = skipped = 0
    pool = ThreadPoolExecutor(options.jobs)
    try:
        seeds = range(options.first, options.first + options.count)
        for outcome in pool.map(lambda seed: try_seed(seed, options), seeds):
            skipped += outcome.is_skipped
            failed += outcome.report is not None
            if outcome.report:
                print(outcome.report, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)  # so that an interrupt does not wait for every seed
    if skipped:
        print(f"{skipped} skipped for outgrowing their limits in the interpreter")
    print(f"{options.count - skipped - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
