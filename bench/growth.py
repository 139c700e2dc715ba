#!/usr/bin/env python3
"""Runs very large programs at a tenth of their size and at their whole size, and prints a Markdown table.

Exits with 1 if one fails, or if its processor time or peak memory grows more than 25 times, which is
in between proportional and quadratic growth. Times under a twentieth of a second count as that much.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

MOST_GROWTH = 25
SHORTEST_SECONDS = 0.05
PRINT_PEAK = r"preg_match('/VmHWM:\s*(\d+)/', file_get_contents('/proc/self/status'), $m); echo $m[1];"


def repeated(template: str, count: int) -> str:
    return "".join(template.replace("#", str(number)) + "\n" for number in range(count))


def loop(body: str, count: int) -> str:
    return f"for ($i = 0; $i < {count}; $i++) {{ {body} }}"


FUNCTION = 'function f#($a, $b) { if ($a > #) return "text #" . $b; foreach ([$a, $b, #] as $x) echo $x; }'
CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    "a source file of 10 MB": (92_000, lambda n: repeated(FUNCTION, n)),
    "a function of 100,000 statements": (100_000, lambda n: (
        "function f($a) { $s = 0;" + repeated("$s += $a * #;", n) + "return $s; }" + loop("f($i);", 300))),
    "a `switch` of 10,000 cases, run 3 million times": (10_000, lambda n: (
        "function f($a) { switch ($a) {" + repeated("case #: return # * 3;", n) + "} }" +
        loop(f"f($i % {n});", 300 * n))),
    "50,000 classes": (50_000, lambda n: (
        "class B {}" +
        repeated("class C# extends B { public $p = #; function m() { return $this->p; } }", n) +
        loop('(new ("C$i"))->m();', n))),
    "freeing a list of a million nested objects": (1_000_000, lambda n: (
        "class Node { function __construct(public $next) {} } $list = null;" +
        loop("$list = new Node($list);", n) + "$list = null;")),
    "serializing and comparing arrays nested 500,000 deep": (500_000, lambda n: (
        "$a = $b = [];" + loop("$a = [$a]; $b = [$b];", n) + "serialize($a); $same = $a == $b;")),
    "a queue of a million elements, by `array_shift`": (1_000_000, lambda n: (
        f"$queue = range(1, {n});" + loop("$queue[] = array_shift($queue);", 3 * n))),
    "a million keys that differ only in their high bits": (1_000_000, lambda n: loop("$a[$i << 32] = 1;", n)),
}


def measure(engine: str, code: str) -> tuple[float, float]:
    """Seconds and MiB."""
    with tempfile.NamedTemporaryFile("w", suffix=".php") as script:
        script.write(f"<?php {code} {PRINT_PEAK}")
        script.flush()
        before = sum(os.times()[2:4])
        peak = subprocess.check_output([engine, "-n", "-dmemory_limit=1G", "-dmax_execution_time=20",
                                        script.name])
    return sum(os.times()[2:4]) - before, int(peak) / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default=str(Path(__file__).resolve().parent.parent / "build/kiln"))
    engine = parser.parse_args().engine
    print("| case | seconds, a tenth | whole | MiB, a tenth | whole |\n|---|--:|--:|--:|--:|")
    worst = 0.0
    for name, (size, code) in CASES.items():
        (few_seconds, few_mib), (seconds, mib) = (measure(engine, code(n)) for n in (size // 10, size))
        print(f"| {name} | {few_seconds:.2f} | {seconds:.2f} | {few_mib:.0f} | {mib:.0f} |", flush=True)
        worst = max(worst, seconds / max(few_seconds, SHORTEST_SECONDS), mib / few_mib)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
