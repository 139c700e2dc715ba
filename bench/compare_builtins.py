#!/usr/bin/env python3
"""Runs bench/builtins.php on two engines and lists the speed-up of each call, worst first."""

import argparse
import shlex
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

BENCHMARK = Path(__file__).with_name("builtins.php")


class Timing(NamedTuple):
    nanoseconds: float
    checksum: str


def measure(command: str, names: list[str]) -> dict[str, Timing]:
    output = subprocess.check_output([*shlex.split(command), str(BENCHMARK), *names], text=True)
    rows = (line.split() for line in output.splitlines())
    return {f"{name} {size}": Timing(float(time), checksum) for name, size, time, checksum in rows}


def measure_in_turn(commands: list[str], names: list[str], passes: int) -> list[dict[str, Timing]]:
    """Each command's best times. A machine's speed drifts, so the commands take turns."""
    turns = [[measure(command, names) for command in commands] for _ in range(passes)]
    return [{call: min(run[call] for run in runs) for call in runs[0]} for runs in zip(*turns, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the command to measure, such as build/kiln")
    parser.add_argument("reference", help="the command to compare it with, such as 'php -n'")
    parser.add_argument("names", nargs="*", help="the functions to time; all by default")
    parser.add_argument("--passes", type=int, default=7, help="how often to time each call (7)")
    parser.add_argument("--floor", type=float, default=0.0, help="fail if a speed-up is under this")
    arguments = parser.parse_args()
    if arguments.passes < 1:
        parser.error("--passes must be at least 1")

    ours, theirs = measure_in_turn([arguments.engine, arguments.reference], arguments.names, arguments.passes)
    if not ours:
        parser.error("the benchmark has none of these functions")
    speedups = {call: theirs[call].nanoseconds / ours[call].nanoseconds for call in ours}
    differing = [call for call in ours if ours[call].checksum != theirs[call].checksum]

    print(f"{'call':36}{'engine ns':>12}{'reference ns':>14}{'speed-up':>10}")
    for call, speedup in sorted(speedups.items(), key=lambda item: item[1]):
        print(f"{call:36}{ours[call].nanoseconds:12.1f}{theirs[call].nanoseconds:14.1f}{speedup:10.2f}")
    slower = sum(speedup < 1 for speedup in speedups.values())
    mean = statistics.geometric_mean(speedups.values())
    print(f"geometric mean {mean:.2f}; {slower} of {len(ours)} slower")
    for call in differing:
        print(f"the results of {call} differ", file=sys.stderr)
    return 1 if differing or min(speedups.values()) < arguments.floor else 0


if __name__ == "__main__":
    sys.exit(main())
