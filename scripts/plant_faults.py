#!/usr/bin/env python3
"""Shows that the fuzzer works: plants each of its faults in a copy of the source, and waits for a finding."""

import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEEDS_AT_ONCE = 20


@dataclass
class Fault:
    name: str
    path: str
    right: str
    wrong: str


FAULTS = [
    Fault("value numbering ignores extra data", "hhir/passes/gvn.c",
          "hash_combine(instr->op, extra_hash(instr_any_extra(instr)));\n", "instr->op;\n"
          "#define extra_equal(a, b) true\n"),
    Fault("a decision holds where it does not dominate", "hhir/passes/gvn.c",
          "block_dominates(decision->block, instr->block)", "true"),
    Fault("calls do not change memory", "hhir/passes/memory.c",
          "write->aliases & 1U << known->location.alias", "false"),
    Fault("a merge keeps one side's value", "hhir/passes/memory.c",
          "!match || ir_root(match->value) != ir_root(facts->items[i].value)", "!match"),
    Fault("counts are dropped across code that sees them", "hhir/passes/refcount.c",
          "instr_effects(instr).sees_counts || ", ""),
    Fault("an exit takes no count of a borrowed slot", "jit/frames/exits.c",
          "exit->cursor.entry->hold == HOLD_BORROWED && slot != SLOT_CONTEXT", "false"),
    Fault("an exit leaks the values in passing", "jit/frames/exits.c",
          "            abandon_result(value);\n        else\n            value_release(value);", ";"),
    Fault("an inlined call's frame repeats the call", "jit/frames/exits.c",
          "outcome == EXEC_JUMP ? pc->x : 1", "0"),
    Fault("a cycle of moves loses a value", "vasm/regalloc/finish.c",
          "    add_move(finisher, aside, move->from);\n", ""),
    Fault("a leaf call preserves the doubles", "vasm/regalloc/scan.c",
          "evacuate(allocator, ~allocator->target->callee_saved);",
          "evacuate(allocator, ~allocator->target->callee_saved & registers_of_class(VCLASS_GENERAL));"),
    Fault("a check that must fail sees no store", "hhir/passes/memory.c",
          "if (may_exit) ", "if (may_exit && 0) "),
]


def check_places() -> None:
    for fault in FAULTS:
        if (ROOT / fault.path).read_text().count(fault.right) != 1:
            sys.exit(f"{fault.path} has changed, and the fault '{fault.name}' needs a new place")


def copy_source(folder: Path) -> None:
    names = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT)
    subprocess.run(["xargs", "-0", "cp", "--parents", "-t", str(folder)], cwd=ROOT, input=names, check=True)


def first_finding(folder: Path, most_seeds: int) -> int | None:
    for first in range(1, most_seeds + 1, SEEDS_AT_ONCE):
        command = [f"{folder}/scripts/fuzz", str(SEEDS_AT_ONCE), f"--first={first}", "--no-shrink",
                   "--timeout=10"]
        finished = subprocess.run(command, capture_output=True, text=True, errors="replace")
        # A program may run out of time without any fault.
        if finding := re.search(r"^FAIL seed (\d+).*\n(?!it did not end)", finished.stdout, re.MULTILINE):
            return int(finding[1])
        if " passed, " not in finished.stdout:
            sys.exit(f"The fuzzer did not run:\n{finished.stderr[-3000:]}")
    return None


def try_fault(fault: Fault, folder: Path, most_seeds: int) -> bool:
    path = folder / fault.path
    source = path.read_text()
    path.write_text(source.replace(fault.right, fault.wrong))
    seed = first_finding(folder, most_seeds)
    path.write_text(source)
    print(f"{fault.name}: {f'found by seed {seed}' if seed else 'NOT FOUND'}", flush=True)
    return seed is not None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", type=int, nargs="*", help="which faults, from 1 (default: all)")
    parser.add_argument("--seeds", type=int, default=2000, help="the most programs to try on one fault")
    options = parser.parse_args()
    check_places()
    with tempfile.TemporaryDirectory(prefix="kiln-faults-") as scratch:
        copy_source(Path(scratch))
        found = [try_fault(FAULTS[number - 1], Path(scratch), options.seeds)
                 for number in options.numbers or range(1, len(FAULTS) + 1)]
    return int(not all(found))


if __name__ == "__main__":
    sys.exit(main())
