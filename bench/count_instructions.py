#!/usr/bin/env python3
"""Compares how many instructions x86-64 and arm64 need for the hot loops of workloads.

Both engines run a workload with compilation on the calling thread, so they select the same regions from
the same profile. Each hot block within a loop then counts its instructions, as Capstone lists them, times
its weight: how often the profile has it run for one entry into its region. Padding does not count. A
workload without loops counts all its hot blocks. Build the engines with scripts/test and its --arm64.
"""

import argparse
import os
import re
import subprocess
import sys
from bisect import bisect_left
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parent.parent
PLACE = re.compile(r"^b\d+ at ([0-9a-f]+), weight (\d+), loop depth (\d+)$", re.MULTILINE)
END = re.compile(r"^hot blocks end at ([0-9a-f]+)$", re.MULTILINE)
INSTRUCTION = re.compile(r"^    ([0-9a-f]+)  (?!nop)", re.MULTILINE)


@dataclass
class Count:
    in_loops: int = 0
    in_all: int = 0


def count_region(dump: str, count: Count) -> None:
    end = END.search(dump)
    if not end:
        return
    addresses = [int(address, 16) for address in INSTRUCTION.findall(dump, end.end())]
    if not addresses:
        sys.exit("An engine gives no listing: is Capstone installed?")
    blocks = PLACE.findall(dump)
    starts = [bisect_left(addresses, int(address, 16)) for address in [*(b[0] for b in blocks), end[1]]]
    for (_, weight, depth), first, after in zip(blocks, starts, starts[1:]):
        count.in_all += int(weight) * (after - first)
        count.in_loops += int(weight) * (after - first) * (depth != "0")


def count_workload(engine: Path, workload: Path) -> Count:
    command = [str(engine), "-n", "-d", "kiln.background=0", "-d", "kiln.dump=vasm,code", str(workload)]
    finished = subprocess.run(command, env={**os.environ, "BENCH_ROUNDS": "1"}, capture_output=True,
                              text=True, errors="replace", check=True)
    count = Count()
    for dump in re.split(r"^== ", finished.stderr, flags=re.MULTILINE):
        count_region(dump, count)
    return count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workloads", nargs="*", type=Path, help="PHP files (default: bench/kernels)")
    parser.add_argument("--x64", type=Path, default=ROOT / "build" / "kiln")
    parser.add_argument("--arm64", type=Path, default=ROOT / "build-arm64" / "kiln-qemu")
    parser.add_argument("--max", type=float, help="fail if the geometric mean is above this")
    options = parser.parse_args()
    print(f"{'workload':16}{'x86-64':>12}{'arm64':>12}{'ratio':>8}{'all hot code':>14}")
    ratios = []
    for workload in options.workloads or sorted((ROOT / "bench" / "kernels").glob("*.php")):
        x64, arm64 = count_workload(options.x64, workload), count_workload(options.arm64, workload)
        pair = (x64.in_loops, arm64.in_loops) if x64.in_loops else (x64.in_all, arm64.in_all)
        ratios.append(pair[1] / pair[0])
        whole = arm64.in_all / x64.in_all
        print(f"{workload.stem:16}{pair[0]:12}{pair[1]:12}{ratios[-1]:8.2f}{whole:14.2f}", flush=True)
    print(f"{'geometric mean':40}{geometric_mean(ratios):8.2f}")
    return 1 if options.max and geometric_mean(ratios) > options.max else 0


if __name__ == "__main__":
    sys.exit(main())
