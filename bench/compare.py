#!/usr/bin/env python3
"""Times workloads on an engine and on PHP 8.5, side by side, and checks that their output agrees.

  steady  PHP's time per round once warm (the last third of the rounds) over the engine's
  whole   PHP's time for the whole process, start-up and compilation included, over the engine's
  memory  the engine's peak resident memory over that of the PHP set-up that is fastest once warm

PHP's figure is its best of three set-ups, per workload and per column. Where a workload has a twin,
the LuaJIT column gives its steady time over the engine's. Above 1 is a win, except for memory.
Without --engine, the engine is PHP with its tracing JIT.
"""

import argparse
import json
import math
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import geometric_mean, median

OPCACHE = ["-dopcache.enable_cli=1", "-dopcache.file_update_protection=0", "-dopcache.jit_buffer_size=256M",
           "-dopcache.jit_max_root_traces=20000", "-dopcache.jit_max_side_traces=20000",
           "-dopcache.jit_max_exit_counters=500000"]
PHP_SETUPS: dict[str, list[str]] = {"php": [], "tracing": [*OPCACHE, "-dopcache.jit=tracing"],
                                    "function": [*OPCACHE, "-dopcache.jit=function"]}
COLUMNS = ["steady", "whole", "memory", "luajit"]
CHART = """set terminal svg size 860,380 font "sans,12" background "white"
set output "{output}"
set ylabel "times as fast as the best PHP, once warm"
set logscale y 2
set yrange [1:]
set xtics rotate by 45 right nomirror
set grid ytics
set style fill solid
set boxwidth 0.7
plot "-" using 0:2:xtic(1) with boxes linecolor "#b5532a" notitle
{points}e
"""


@dataclass
class Run:
    output: str
    steady_ms: float
    whole_ms: float
    peak_mib: float


def run_once(command: list[str], env: dict[str, str]) -> Run | None:
    with (tempfile.TemporaryFile("w+", errors="replace") as out,
          tempfile.TemporaryFile("w+", errors="replace") as err):
        start = time.perf_counter()
        process = subprocess.Popen(["timeout", "300", *command], stdout=out, stderr=err, env=env)
        _, status, usage = os.wait4(process.pid, 0)
        whole_ms = 1000 * (time.perf_counter() - start)
        out.seek(0)
        err.seek(0)
        rounds = [int(line.split()[1]) / 1e6 for line in err if line.startswith("round ")]
        if status != 0 or not rounds:
            return None
        return Run(out.read(), median(rounds[len(rounds) * 2 // 3:]), whole_ms, usage.ru_maxrss / 1024)


def twins_of(workload: Path) -> dict[str, list[str]]:
    twin = workload.parent / "twins" / f"{workload.stem}.lua"
    return {"luajit": ["luajit", str(twin)]} if twin.exists() and shutil.which("luajit") else {}


def measure(commands: dict[str, list[str]], env: dict[str, str], repeats: int) -> dict[str, Run]:
    """Each command's best figures; one that fails, or prints other than plain PHP, is left out."""
    turns = [{name: run_once(command, env) for name, command in commands.items()} for _ in range(repeats)]
    expected = turns[0]["php"]
    best = {}
    for name in commands:
        runs = [run for turn in turns if (run := turn[name])
                and expected and run.output == expected.output]
        if len(runs) == repeats:
            best[name] = Run("", min(r.steady_ms for r in runs), min(r.whole_ms for r in runs),
                             min(r.peak_mib for r in runs))
    return best


def ratios_of(runs: dict[str, Run]) -> dict[str, float]:
    engine, peers = runs["engine"], [runs[name] for name in PHP_SETUPS if name in runs]
    fastest = min(peers, key=lambda peer: peer.steady_ms)
    return {"steady": fastest.steady_ms / engine.steady_ms,
            "whole": min(peer.whole_ms for peer in peers) / engine.whole_ms,
            "memory": engine.peak_mib / fastest.peak_mib,
            **{name: runs[name].steady_ms / engine.steady_ms for name in ["luajit"] if name in runs}}


def draw(ratios: dict[str, float], output: Path) -> None:
    points = "".join(f'"{name}" {ratios[name]}\n' for name in sorted(ratios, key=ratios.__getitem__))
    subprocess.run("gnuplot", input=CHART.format(output=output, points=points), text=True, check=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workloads", nargs="+", type=Path, help="workload files, or folders of them")
    parser.add_argument("--engine", help="the engine's command, quoted: 'build/kiln -d kiln.jit=off'")
    parser.add_argument("--php", default="php", help="PHP 8.5's program")
    parser.add_argument("--plain", action="store_true", help="compare with PHP's interpreter alone")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--min-steady", type=float, default=0, help="exit 1 if the steady mean is lower")
    parser.add_argument("--min-whole", type=float, default=0, help="exit 1 if the whole mean is lower")
    parser.add_argument("--min-luajit", type=float, default=0, help="exit 1 if the LuaJIT mean is lower")
    parser.add_argument("--max-memory", type=float, default=math.inf,
                        help="exit 1 if the memory mean is higher")
    parser.add_argument("--floor", type=float, default=0, help="exit 1 if any one steady ratio is lower")
    parser.add_argument("--json", type=Path, help="also write every figure to this file")
    parser.add_argument("--chart", type=Path, help="draw the steady ratios in this SVG file, with gnuplot")
    options = parser.parse_args()

    php = [options.php, "-n"]
    engines = {name: php + flags for name, flags in PHP_SETUPS.items() if not (options.plain and flags)}
    engines["engine"] = shlex.split(options.engine) if options.engine else php + PHP_SETUPS["tracing"]
    env = {**os.environ, "BENCH_ROUNDS": str(options.rounds), "BENCH_SEED": str(options.seed),
           "BENCH_SCALE": str(options.scale)}
    workloads = [file for path in options.workloads
                 for file in (sorted(path.glob("*.php")) if path.is_dir() else [path])]

    print(f"{'ms per round':20}", *(f"{name:>8}" for name in engines),
          "|", *(f"{name:>6}" for name in COLUMNS))
    figures: dict[str, object] = {}
    ratios, failed = [], []
    for workload in workloads:
        commands = {name: [*engine, str(workload)] for name, engine in engines.items()}
        runs = measure(commands | twins_of(workload), env, options.repeats)
        figures[workload.stem] = {name: asdict(run) for name, run in runs.items()}
        if "engine" not in runs:
            failed.append(workload.stem)
            print(f"{workload.stem:20}",
                  "failed or printed other than PHP" if "php" in runs else "fails on PHP itself")
            continue
        ratios.append(ratios_of(runs))
        print(f"{workload.stem:20}",
              *(f"{runs[n].steady_ms:8.1f}" if n in runs else f"{'-':>8}" for n in engines),
              "|", *(f"{ratios[-1][c]:6.2f}" for c in COLUMNS if c in ratios[-1]), flush=True)
    if options.chart:
        names = [name for name in figures if name not in failed]
        draw({name: ratio["steady"] for name, ratio in zip(names, ratios)}, options.chart)
    if options.json:
        options.json.write_text(json.dumps(figures, indent=1))

    means = {c: geometric_mean(values) for c in COLUMNS if (values := [r[c] for r in ratios if c in r])}
    worst = min((r["steady"] for r in ratios), default=0)
    print(f"{len(ratios)} of {len(workloads)} right; geometric means:",
          *(f"{name} {mean:.2f}," for name, mean in means.items()), f"worst steady {worst:.2f}")
    return int(bool(failed) or not ratios or worst < options.floor
               or means["steady"] < options.min_steady or means["whole"] < options.min_whole
               or means.get("luajit", 0) < options.min_luajit or means["memory"] > options.max_memory)


if __name__ == "__main__":
    sys.exit(main())
