#!/usr/bin/env python3
"""Runs Composer, PHPUnit and PHP_CodeSniffer from cold on an engine and on PHP 8.5, side by side.

Output and exit status must agree. The ratio is PHP's wall time (the better of its command-line
default and its tracing JIT) over the engine's. Without --engine, the engine is PHP's default.
"""

import argparse
import difflib
import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

# These tools predate PHP 8.5, so error_reporting is E_ALL without deprecations.
SETTINGS = ["-n", "-dinclude_path=.:/usr/share/php", "-dmemory_limit=1G", "-ddisplay_errors=0",
            "-dlog_errors=0", "-derror_reporting=6143"]
JIT = ["-dopcache.enable_cli=1", "-dopcache.jit=tracing", "-dopcache.jit_buffer_size=256M"]
COMPOSER = ["/usr/bin/composer", "--no-ansi", "--no-interaction"]
# Each job's arguments, and the files it writes that must agree too.
JOBS: dict[str, tuple[list[str], list[str]]] = {
    "start-up": (["-r", "echo 6 * 7;"], []),
    "composer-install": ([*COMPOSER, "install", "--optimize-autoloader", "--no-progress"],
                         ["composer.lock", "vendor/composer/autoload_classmap.php"]),
    "phpunit": (["/usr/bin/phpunit", "--colors=never", "--log-junit", "junit.xml"], ["junit.xml"]),
    "phpcs": (["/usr/bin/phpcs", "--standard=PSR12", "--report=json", "/usr/share/php/Twig"], []),
}
VOLATILE = re.compile(r'Time: .*| time="[\d.]+"|(?m:^(PHP )?Deprecat.*\n)')
TEST_CASE = r"""<?php
use PHPUnit\Framework\TestCase;
use Symfony\Component\Yaml\Yaml;

require 'Symfony/Component/Yaml/autoload.php';

final class RoundTripTest extends TestCase
{
    public function documents(): Generator
    {
        for ($i = 1; $i <= 400; $i++) {
            $tags = range('a', chr(98 + $i % 20));
            yield "document $i" => [['id' => $i, 'tags' => $tags, 'ratio' => $i / 8 + 0.1]];
        }
    }

    /** @dataProvider documents */
    public function testRoundTrip(array $document): void
    {
        $this->assertSame($document, Yaml::parse(Yaml::dump($document)));
    }

    public function testMock(): void
    {
        $list = $this->createMock(Countable::class);
        $list->expects($this->once())->method('count')->willReturn(3);
        $this->assertCount(3, $list);
    }

    public function testFailureIsReported(): void
    {
        $this->assertEquals(['a' => [1, 2]], ['a' => [1, 3]]);
    }
}
"""


def lay_out(project: Path) -> None:
    shutil.rmtree(project, ignore_errors=True)
    (project / "tests").mkdir(parents=True)
    (project / "tests/RoundTripTest.php").write_text(TEST_CASE)
    (project / "phpunit.xml").write_text('<phpunit cacheResult="false"><testsuites><testsuite name="all">'
                                         "<directory>tests</directory></testsuite></testsuites></phpunit>")
    libraries = ["Twig", "PhpParser", "PhpMyAdmin"]
    for name in libraries:
        shutil.copytree(f"/usr/share/php/{name}", project / "packages" / name)
        manifest = {"name": f"local/{name.lower()}", "version": "1.0.0", "autoload": {"classmap": ["."]}}
        (project / "packages" / name / "composer.json").write_text(json.dumps(manifest))
    (project / "composer.json").write_text(json.dumps({
        "repositories": [{"packagist.org": False}, {"type": "path", "url": "packages/*"}],
        "require": {"php": "^8.5", **{f"local/{name.lower()}": "^1.0" for name in libraries}}}))


def run(engine: list[str], job: str, project: Path) -> tuple[float, str]:
    lay_out(project)
    arguments, written = JOBS[job]
    env = {**os.environ, "COMPOSER_HOME": str(project / "home"), "COMPOSER_DISABLE_NETWORK": "1",
           "COMPOSER_ALLOW_SUPERUSER": "1", "COMPOSER_ROOT_VERSION": "1.0.0"}
    start = time.perf_counter()
    done = subprocess.run([*engine, *SETTINGS, *arguments], cwd=project, env=env, text=True, errors="replace",
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    seconds = time.perf_counter() - start
    files = [(project / name).read_text() if (project / name).exists() else f"no {name}" for name in written]
    return seconds, VOLATILE.sub("", "\n".join([f"exit {done.returncode}", done.stdout, *files]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--php", default="php", help="PHP 8.5's program")
    parser.add_argument("--engine", help="the engine's command, quoted")
    parser.add_argument("--floor", type=float, default=0, help="exit 1 if any ratio is lower")
    parser.add_argument("--show", action="store_true", help="print what PHP answers")
    options = parser.parse_args()
    php = [os.path.abspath(shutil.which(options.php) or options.php)]
    engine = shlex.split(options.engine) if options.engine else php
    engine = [os.path.abspath(shutil.which(engine[0]) or engine[0]), *engine[1:]]

    ratios = {}
    with tempfile.TemporaryDirectory() as scratch:
        for job in JOBS:
            turns = [[run(command, job, Path(scratch, "project")) for command in (php, php + JIT, engine)]
                     for _ in range(3)]
            plain, jit, ours = (min(seconds for seconds, _ in runs) for runs in zip(*turns))
            expected = turns[0][0][1]
            if any(turn[1][1] != expected for turn in turns):
                jit = math.inf  # PHP's JIT got this job wrong, so its time does not count.
            if options.show:
                print(expected[:1500])
            if wrong := next((turn[2][1] for turn in turns if turn[2][1] != expected), None):
                diff = list(difflib.unified_diff(expected.split("\n"), wrong.split("\n"), n=0, lineterm=""))
                print(f"{job:18} differs from PHP", *(line[:200] for line in diff[2:12]), sep="\n")
                continue
            ratios[job] = min(plain, jit) / ours
            print(f"{job:18} php {plain:6.3f} s, with JIT {jit:6.3f} s, engine {ours:6.3f} s, "
                  f"ratio {ratios[job]:.2f}")
    worst = min(ratios.values(), default=0)
    mean = geometric_mean(ratios.values()) if ratios else 0
    print(f"{len(ratios)} of {len(JOBS)} right; geometric mean {mean:.2f}, worst {worst:.2f}")
    return int(len(ratios) < len(JOBS) or worst < options.floor)


if __name__ == "__main__":
    sys.exit(main())
