#!/usr/bin/env python3
"""Plots a site's requests per second in the first seconds after a start.

The curves are PHP's two set-ups, kiln-server from cold, and kiln-server from the profile that the
cold run saved. A curve's steady rate is the median of its last third. Exits with 1 if the run from
the profile is, in its third second, more than a tenth under its steady rate.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.dont_write_bytecode = True
from compare_sites import SITES, Site  # noqa: E402

FROM_PROFILE = "Kiln from a profile"
PLOT = """set terminal svg size 720,360 font "sans,12" background "white"
set output "{output}"
set xlabel "seconds of load"
set ylabel "requests per second"
set yrange [0:]
set key above
set grid
"""


def rates(site: Site, engine: str, options: argparse.Namespace, settings: list[str]) -> list[float]:
    with site.served(engine, options.server, settings) as (_, port):
        seconds = [site.load(port, 1) for _ in range(options.seconds)]
        for path in site.paths:
            site.check(port, path, "after the load")
    return [totals["requests"] / totals["seconds"] for totals in seconds]


def plot(curves: dict[str, list[float]], output: Path) -> None:
    lines = ", ".join(f'"-" with lines linewidth 2 title "{name}"' for name in curves)
    points = "".join("".join(f"{second + 0.5} {rate}\n" for second, rate in enumerate(curve)) + "e\n"
                     for curve in curves.values())
    script = f"{PLOT.format(output=output)}plot {lines}\n{points}"
    subprocess.run("gnuplot", input=script, text=True, check=True)


def steady(curve: list[float]) -> float:
    return median(curve[len(curve) * 2 // 3:])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--php", default="php", help="PHP 8.5's program, with php-cgi beside it")
    parser.add_argument("--server", type=Path, default=Path("build/kiln-server"))
    parser.add_argument("--site", type=Path, default=SITES / "laravel")
    parser.add_argument("--seconds", type=int, default=15)
    parser.add_argument("-o", dest="output", type=Path, help="an SVG file to draw in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="kiln-warm-up-") as scratch:
        site = Site(options.site.resolve(), Path(scratch).resolve(), options.php)
        curves = {
            "PHP": rates(site, "php", options, []),
            "PHP with its JIT": rates(site, "php-jit", options, []),
            "Kiln from cold": rates(site, "kiln", options, [f"kiln.profile_out={scratch}/profile"]),
            FROM_PROFILE: rates(site, "kiln", options, [f"kiln.profile_in={scratch}/profile"]),
        }
    for name, curve in curves.items():
        print(f"{name:20} steady {steady(curve):5.0f}:", *(f"{rate:.0f}" for rate in curve))
    if options.output:
        plot(curves, options.output)
    share = curves[FROM_PROFILE][2] / steady(curves[FROM_PROFILE])
    print(f"From a profile, Kiln serves {share:.0%} of its steady rate after two seconds.")
    return int(share < 0.9)


if __name__ == "__main__":
    sys.exit(main())
