#!/usr/bin/env python3
"""Prints what each pass is worth, and what compiling costs, as Markdown.

A pass's worth is the time of a round once warm with that pass off, over the time with all on, as a
geometric mean over each folder of workloads.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

sys.dont_write_bytecode = True
from compare import run_once  # noqa: E402

HERE = Path(__file__).resolve().parent
PASSES = ["inlining", "peeling", "simplify", "refine", "gvn", "memory", "ranges", "refcount", "dce", "select",
          "division", "fuse", "layout"]
FOLDERS = {"kernels": HERE / "kernels", "libraries": HERE / "apps"}


def steady_ms(options: argparse.Namespace, workload: Path, setting: str) -> float:
    command = [options.engine, "-d", setting, str(workload)]
    run = run_once(command, {**os.environ, "BENCH_ROUNDS": str(options.rounds)})
    if not run:
        sys.exit(f"{' '.join(command)} failed")
    return run.steady_ms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default=str(HERE.parent / "build/kiln"))
    parser.add_argument("--rounds", type=int, default=24)
    options = parser.parse_args()
    print("| off |", " | ".join(f"`{name}`" for name in PASSES), "| ms to compile a region |")
    print("|---|" + "--:|" * (len(PASSES) + 1))
    for title, folder in FOLDERS.items():
        slowdowns: dict[str, list[float]] = {name: [] for name in PASSES}
        compile_ms = regions = 0
        for workload in sorted(folder.glob("*.php")):
            with tempfile.NamedTemporaryFile() as stats:
                steady_ms(options, workload, f"kiln.stats={stats.name}")
                counts = json.loads(Path(stats.name).read_text())
            compile_ms += counts["compile_ms"]
            regions += counts["optimized_regions"]
            # Every column is divided by it, so its noise would shift them all.
            usual = median(steady_ms(options, workload, "kiln.jit=on") for _ in range(3))
            for name in PASSES:
                slowdowns[name].append(steady_ms(options, workload, f"kiln.disable={name}") / usual)
        cells = " | ".join(f"{geometric_mean(values):.2f}" for values in slowdowns.values())
        print(f"| {title} | {cells} | {compile_ms / regions:.2f} |", flush=True)


if __name__ == "__main__":
    main()
