"""Soaks kiln-server: good requests, mixed with fatal errors, timeouts, dropped clients, new code and deploys.

It fails if a good request does, if the process dies, or if memory, descriptors or code space end up larger
than they were at a fifth of the way. The seed fixes each client's series of requests, but not their timing.
"""

import argparse
import difflib
import itertools
import json
import os
import random
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from statistics import fmean

import ever_new
from fastcgi import Response, request
from harness import ROOT, SERVER, Server

SETTINGS = ["memory_limit=256M", "error_reporting=6143", "date.timezone=UTC", "allow_url_fopen=0",
            "sendmail_path=/bin/false", "session.gc_probability=1", "session.gc_maxlifetime=10",
            "error_log=/dev/null", "opcache.revalidate_freq=1"]
SITES = ROOT / "bench/web"
FIGURES = ["memory_bytes", "descriptors", "code_bytes"]
SAMPLE_SECONDS = 0.25
KEPT_RELEASES = 4
FATAL = ["missing();", "throw new Exception;", "eval('class int {}');", "eval('syntax error');",
         "ini_set('memory_limit', '8M'); for (;;) $a[] = str_repeat('x', 999);",
         "ini_set('memory_limit', '8M'); function f() { f(); } f();",
         "session_id('soak'); session_start(); $file = tmpfile(); (new Fiber(fn() => f()))->start();"]
# How often each action of Soak is drawn.
MIX = {"site": 25, "release": 60, "new_code": 5, "fatal_error": 5, "dropped_client": 5, "timeout": 0.005}

# Answers of the status page, each with the share of the requests that was done by then.
Samples = list[tuple[float, dict[str, int]]]


class Failure(Exception):
    pass


def expect(is_right: bool, what: str, response: Response) -> None:
    if not is_right:
        raise Failure(f"{what} answered {response.status}: {response.body[:300]!r} {response.log[:300]}")


def replace_file(path: Path, content: bytes) -> None:
    path.with_suffix(".new").write_bytes(content)
    path.with_suffix(".new").rename(path)


class Site:
    """A folder with `prepare DIR`, paths.txt, and perhaps volatile.txt: patterns for what may differ."""

    def __init__(self, source: Path, server: Server) -> None:
        self.name, self.server, self.folder = source.name, server, server.folder / source.name
        self.paths = (source / "paths.txt").read_text().split()
        patterns = source / "volatile.txt"
        self.volatile = [re.compile(line) for line in patterns.read_text().splitlines() if line] \
            if patterns.exists() else []
        self.folder.mkdir()
        # Its scripts run on whatever PHP_PREFIX/bin/php is.
        subprocess.run([source / "prepare", self.folder], check=True, stdout=sys.stderr,
                       env=os.environ | {"PHP_PREFIX": str(server.folder / "php")})
        # DokuWiki rewrites a page's cache in place, so two requests for one page can see it half written.
        self.locks = {path: threading.Lock() for path in self.paths}
        self.expected: dict[str, str] = {}
        for path in self.paths:
            self.check(path)

    def check(self, path: str) -> None:
        """The first answer to a path is what every later one must equal."""
        name, _, query = path.partition("?")
        name = name if name.endswith(".php") else "/index.php"
        response = self.server.fetch(
            self.folder / f"public{name}", SCRIPT_NAME=name, REQUEST_URI=path, QUERY_STRING=query,
            DOCUMENT_ROOT=f"{self.folder}/public", HTTP_HOST="localhost", SERVER_NAME="localhost",
            SERVER_PORT="80", SERVER_PROTOCOL="HTTP/1.1", REMOTE_ADDR="127.0.0.1")
        body = response.body
        for pattern in self.volatile:
            body = pattern.sub("", body)
        expect(response.status == 200 and body != "", self.name + path, response)
        if body != self.expected.setdefault(path, body):
            old, new = self.expected[path].splitlines(), body.splitlines()
            lines = difflib.unified_diff(old, new, n=0, lineterm="")
            raise Failure("\n".join([f"{self.name}{path} has changed", *list(lines)[2:14]]))

    def deploy(self, number: int) -> None:
        script = self.folder / "public/index.php"
        text = re.sub(rb"^<\?php( /\* \d+ \*/)?", b"<?php /* %d */" % number, script.read_bytes())
        replace_file(script, text)


class Soak:
    def __init__(self, server: Server, sites: list[Site]) -> None:
        self.server, self.sites = server, sites
        self.version = 0
        self.deploy()
        self.fatal = [server.script(code) for code in FATAL]
        self.spinner = server.script("set_time_limit(1); for (;;);")
        self.talker = server.script("for (;;) { echo str_repeat('x', 9999); flush(); usleep(100); }")
        self.evaluator = server.script(ever_new.PAGE)
        self.tally: Counter[str] = Counter()
        self.lock = threading.Lock()
        self.is_over = threading.Event()

    def deploy(self) -> None:
        """A new release behind a switched link, and a changed file in each site."""
        folder = self.server.folder
        self.server.script(f"{ever_new.LASTING} $turns = 20; {ever_new.code(self.version + 1)}",
                           f"release{self.version + 1}/index.php")
        self.version += 1
        (folder / "next").symlink_to(f"release{self.version}")
        (folder / "next").rename(folder / "current")
        shutil.rmtree(folder / f"release{self.version - KEPT_RELEASES}", ignore_errors=True)
        for site in self.sites:
            site.deploy(self.version)

    def site(self, chance: random.Random) -> None:
        site = chance.choice(self.sites)
        path = chance.choice(site.paths)
        with site.locks[path]:
            site.check(path)

    def release(self, chance: random.Random) -> None:
        response = self.server.fetch(self.server.folder / "current/index.php")
        version = re.search(r"text_(\d+)", response.body)
        expect(response.body == ever_new.output(int(version[1]) if version else 0), "the release", response)

    def new_code(self, chance: random.Random) -> None:
        """Now and then it runs long enough to be compiled."""
        number, turns = chance.randrange(10**9), 2000 if chance.random() < 0.02 else 10
        response = self.server.fetch(self.evaluator, ever_new.code(number).encode(),
                                     QUERY_STRING=f"turns={turns}")
        expect(response.body == ever_new.output(number), "eval", response)

    def fatal_error(self, chance: random.Random) -> None:
        response = self.server.fetch(chance.choice(self.fatal))
        expect(response.status == 500, "a fatal error", response)

    def timeout(self, chance: random.Random) -> None:
        response = self.server.fetch(self.spinner)
        expect(response.status == 500, "a timeout", response)

    def dropped_client(self, chance: random.Random) -> None:
        whole = request(self.talker, bytes(chance.choice([0, 400_000])))
        with self.server.connect() as client:
            if chance.random() < 0.5:
                client.send(whole[:chance.randrange(len(whole))])
            else:
                client.send(whole).read_record()

    def act(self, seed: str, turns: Iterator[int], weights: dict[str, float]) -> None:
        chance, sums = random.Random(seed), list(itertools.accumulate(weights.values()))
        try:
            for _ in turns:
                if self.is_over.is_set():
                    return
                [action] = chance.choices(list(weights), cum_weights=sums)
                getattr(self, action)(chance)
                with self.lock:
                    self.tally[action] += 1
        except BaseException:
            self.is_over.set()
            raise

    def run(self, options: argparse.Namespace) -> Samples:
        samples = []
        with ThreadPoolExecutor(options.clients) as pool, options.record.open("w") as record:
            turns = iter(range(options.requests))  # shared, so that the load stays the same to the end
            clients = [pool.submit(self.act, f"{options.seed}/{i}", turns, options.mix)
                       for i in range(options.clients)]
            try:
                deployed_at = time.monotonic()
                while True:
                    is_running = wait(clients, SAMPLE_SECONDS).not_done
                    with self.lock:
                        share = self.tally.total() / options.requests
                    samples.append((share, self.server.status()))
                    print(json.dumps({"share": share} | samples[-1][1]), file=record, flush=True)
                    if not is_running:
                        break
                    if time.monotonic() - deployed_at >= options.deploy_seconds:
                        deployed_at = time.monotonic()
                        self.deploy()
            finally:
                self.is_over.set()
            for client in clients:
                client.result()
        return samples


def figure_at(samples: Samples, share: float, name: str) -> float:
    """Each figure swings with the requests in flight, so this is the mean of the nearest twentieth."""
    nearest = sorted(samples, key=lambda sample: abs(sample[0] - share))[:len(samples) // 20 + 1]
    return fmean(status[name] for _, status in nearest)


def has_grown(samples: Samples, figures: list[str], percent: float) -> bool:
    is_grown = False
    for name in figures:
        early, late = figure_at(samples, 0.2, name), figure_at(samples, 1, name)
        growth = 100 * (late / max(early, 1) - 1)
        is_grown |= growth > percent
        print(f"{name}: {early:.0f} at a fifth of the way, {late:.0f} at the end ({growth:+.1f}%)")
        print("  by tenths:", *(f"{figure_at(samples, tenth / 10, name):.0f}" for tenth in range(1, 11)))
    return is_grown


def check_full_cache(samples: Samples) -> None:
    statuses = [status for _, status in samples]
    full_count = sum(status["code_cache_full"] for status in statuses)
    if not full_count:
        raise Failure("the status never said that the code cache was full")
    if any(status["code_bytes"] > status["code_limit_bytes"] for status in statuses):
        raise Failure("there was more code than kiln.code_limit allows")
    print(f"the code cache was full in {full_count} of {len(statuses)} samples")


def parse_mix(text: str) -> dict[str, float]:
    mix = {action: float(weight) for action, weight in (pair.split("=") for pair in text.split(","))}
    if not mix.keys() <= MIX.keys():
        raise argparse.ArgumentTypeError(f"the actions are {', '.join(MIX)}")
    return mix


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--requests", type=int, default=1_000_000, help="(default: a million)")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--clients", type=int, default=4)
    parser.add_argument("--deploy-seconds", type=float, default=3)
    parser.add_argument("--growth", type=float, default=5, metavar="PERCENT", help="(default: 5)")
    parser.add_argument("--figure", choices=FIGURES, action="append", help="judge only this one")
    parser.add_argument("--mix", type=parse_mix, default=MIX, metavar="ACTION=WEIGHT,...",
                        help=f"(default: {', '.join(f'{kind}={weight}' for kind, weight in MIX.items())})")
    parser.add_argument("--fill-code", metavar="LIMIT",
                        help="set kiln.code_limit, and require the status to say that the cache is full")
    parser.add_argument("--record", type=Path, default=os.devnull, metavar="FILE",
                        help="write each sample of the status there, as a line of JSON")
    parser.add_argument("-d", dest="settings", action="append", default=[], metavar="NAME=VALUE")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    limit = [f"kiln.code_limit={options.fill_code}"] if options.fill_code else []
    sources = sorted(script.parent for script in SITES.glob("*/prepare")) if options.mix.get("site") else []
    settings = [word for setting in SETTINGS + options.settings + limit for word in ("-d", setting)]
    with closing(Server("--workers", str(options.clients), *settings, on_path=True)) as server:
        (server.folder / "php/bin").mkdir(parents=True)
        (server.folder / "php/bin/php").symlink_to(SERVER.parent / "kiln")
        try:
            soak = Soak(server, [Site(source, server) for source in sources])
            samples = soak.run(options)
            if samples[-1][1]["restarts"] or server.stop() != 0:
                raise Failure("the process died")
            if options.fill_code:
                check_full_cache(samples)
        except (Failure, OSError, EOFError) as error:
            print(f"FAILED: {error}\n{server.log.read_text(errors='replace')[-4000:]}")
            return 1
        soak.tally["deploy"] = soak.version
        print(", ".join(f"{kind}: {count}" for kind, count in soak.tally.most_common()))
        if has_grown(samples, options.figure or FIGURES, options.growth):
            print(f"FAILED: more than {options.growth}% of growth")
            return 1
        return 0


if __name__ == "__main__":
    sys.exit(main())
