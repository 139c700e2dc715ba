#!/usr/bin/env python3
"""Compare kiln-server with PHP on whole web sites, behind nginx, by CPU time per request.

A site is a folder with an executable `prepare DIR` (document root DIR/public), `paths.txt` and
optionally `volatile.txt` (regular expressions whose matches are ignored when comparing bodies).
The reference is PHP 8.5's php-cgi. Exits with 1 if a body differs, a request fails or the
geometric mean of (best PHP's CPU per request / Kiln's) is under --min-ratio.
"""

import argparse
import difflib
import http.client
import json
import os
import re
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

SITES = Path(__file__).resolve().parent / "web"
NGINX = shutil.which("nginx") or "/usr/sbin/nginx"
WORKERS = 2
# error_reporting is E_ALL without deprecations.
SETTINGS = """allow_url_fopen=0 date.timezone=UTC display_errors=0 error_reporting=6143
    expose_php=0 log_errors=1 memory_limit=256M output_buffering=4096 realpath_cache_ttl=600
    register_argc_argv=0 sendmail_path=/bin/false session.gc_probability=0 zend.assertions=-1
    opcache.validate_timestamps=0""".split()
OPCACHE = """opcache.enable=1 opcache.memory_consumption=512 opcache.max_accelerated_files=32531
    opcache.interned_strings_buffer=64 opcache.file_update_protection=0""".split()
REFERENCES = {
    "php": [*OPCACHE, "opcache.jit=disable"],
    "php-jit": [*OPCACHE, "opcache.jit=tracing", "opcache.jit_buffer_size=256M"],
}


class Failure(Exception):
    """A site was not served correctly."""


@dataclass(frozen=True)
class Figures:
    requests_per_s: float
    p99_ms: float
    cpu_ms_per_request: float
    pss_mib: float


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def processes(leader: int) -> dict[int, float]:
    """CPU seconds by pid, reaped children included, of `leader`'s process group and descendants."""
    stats = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            stats[int(file.parent.name)] = [int(n) for n in file.read_text().rpartition(")")[2].split()[1:15]]
    pids = [pid for pid, stat in stats.items() if stat[1] == leader]
    for parent in pids:
        pids += [pid for pid, stat in stats.items() if stat[0] == parent and pid not in pids]
    return {pid: sum(stats[pid][10:14]) / os.sysconf("SC_CLK_TCK") for pid in pids}


def pss_mib(leader: int) -> float:
    text = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in processes(leader))
    return sum(map(int, re.findall(r"^Pss: +(\d+)", text, re.MULTILINE))) / 1024


@contextmanager
def running(command: list[str], env: dict[str, str], log: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Run a command; afterwards end it and everything it started."""
    with log.open("ab") as out:
        process = subprocess.Popen(command, env=env, stdout=out, stderr=out, start_new_session=True)
    try:
        yield process
    finally:
        for number in (signal.SIGSTOP, signal.SIGKILL):  # Stopped first, or workers would be respawned.
            for pid in processes(process.pid):
                with suppress(ProcessLookupError):
                    os.kill(pid, number)
        process.wait()


@contextmanager
def serving(command: list[str], port: int, log: Path) -> Iterator[int]:
    """Run a server; yield its pid once it listens."""
    env = {name: value for name, value in os.environ.items() if name == "PATH" or name.startswith("KILN_")}
    env |= {"PHP_FCGI_CHILDREN": str(WORKERS), "PHP_FCGI_MAX_REQUESTS": "0"}
    with running(command, env, log) as server:
        deadline = time.monotonic() + 30
        while True:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
                break
            if server.poll() is not None or time.monotonic() > deadline:
                raise Failure(f"{command[0]} did not start listening")
            time.sleep(0.05)
        yield server.pid
        server.terminate()  # A clean exit, so that statistics and profiles are written.
        with suppress(subprocess.TimeoutExpired):
            server.wait(10)


class Site:
    """A prepared site, which every engine gets in the same state and at the same path."""

    def __init__(self, folder: Path, scratch: Path, php: str) -> None:
        self.php_prefix = Path(shutil.which(php) or php).resolve().parents[1]
        self.paths = (folder / "paths.txt").read_text().split()
        patterns = folder / "volatile.txt"
        lines = patterns.read_bytes().splitlines() if patterns.exists() else []
        self.volatile = [re.compile(line) for line in lines if line]
        self.expected: dict[str, bytes] = {}
        self.scratch, self.root, self.log = scratch, scratch / "site", scratch / "log"
        self.root.mkdir()
        env = os.environ | {"PHP_PREFIX": str(self.php_prefix)}
        with running([str(folder / "prepare"), str(self.root)], env, self.log) as prepare:
            if prepare.wait() != 0:
                raise Failure(f"prepare failed\n{self.log.read_text(errors='replace')[-2000:]}")
        self.root.rename(scratch / "pristine")

    def check(self, port: int, path: str, when: str) -> None:
        """The first answer to a path, always PHP's, is what every later one must equal."""
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            body = response.read()
        if response.status != 200 or not body:
            raise Failure(f"{path} answered {response.status} {when}: {body[:300]!r}")
        for pattern in self.volatile:
            body = pattern.sub(b"(volatile)", body)
        if body != self.expected.setdefault(path, body):
            old, new = (text.decode("latin-1").splitlines() for text in (self.expected[path], body))
            diff = [line[:300] for line in difflib.unified_diff(old, new, n=0, lineterm="")]
            raise Failure("\n".join([f"{path} differs from the reference {when}", *diff[2:14]]))

    def load(self, port: int, seconds: int) -> dict[str, float]:
        command = ["wrk", "-t1", f"-c{2 * WORKERS}", f"-d{seconds}s", "--timeout", "60s"]
        command += ["-s", f"{SITES}/common/load.lua", f"http://127.0.0.1:{port}", "--", *self.paths]
        output = subprocess.check_output(command, text=True, timeout=seconds + 90)
        totals: dict[str, float] = json.loads(output.splitlines()[-1])
        if totals["failed"] or not totals["requests"]:
            raise Failure(f"{totals['failed']} of {totals['requests']} requests failed under load")
        return totals

    @contextmanager
    def served(self, engine: str, server: Path, settings: list[str]) -> Iterator[tuple[int, int]]:
        """Yields the engine's pid and nginx's port. `server` and `settings` are for Kiln alone."""
        shutil.rmtree(self.root, ignore_errors=True)
        shutil.copytree(self.scratch / "pristine", self.root, symlinks=True)
        (self.root / "php-tmp").mkdir()
        self.log.write_text("")
        backend = free_port()
        if engine in REFERENCES:
            command = [f"{self.php_prefix}/bin/php-cgi", "-n", "-b", f"127.0.0.1:{backend}"]
        else:
            command = [str(server.absolute()), "--fastcgi", f"127.0.0.1:{backend}", "--workers", str(WORKERS)]
        own = [f"session.save_path={self.root}/php-tmp", f"error_log={self.log}"]
        for setting in SETTINGS + own + REFERENCES.get(engine, settings):
            command += ["-d", setting]
        with serving(command, backend, self.log) as pid:
            port = free_port()
            template = Template((SITES / "common/nginx.conf").read_text())
            config = self.scratch / "nginx.conf"
            config.write_text(template.safe_substitute(ROOT=self.root, PORT=port, BACKEND=backend))
            with serving([NGINX, "-e", "stderr", "-p", str(self.scratch), "-c", str(config)], port, self.log):
                yield pid, port

    def exercise(self, pid: int, port: int, options: argparse.Namespace) -> Figures:
        for path in self.paths:
            self.check(port, path, "before the load")
        if options.warmup > 0:
            self.load(port, options.warmup)
        cpu_before = sum(processes(pid).values())
        totals = self.load(port, options.seconds)
        cpu = sum(processes(pid).values()) - cpu_before
        if cpu <= 0:
            raise Failure("the engine's processes used no CPU time")
        memory = pss_mib(pid)
        time.sleep(0.5)  # Requests that wrk abandoned are still being served.
        # All paths at once, so that state leaking between workers shows.
        with ThreadPoolExecutor(len(self.paths)) as pool:
            for _ in range(3):
                list(pool.map(lambda path: self.check(port, path, "after the load"), self.paths))
        requests = totals["requests"]
        return Figures(requests / totals["seconds"], totals["p99_ms"], 1000 * cpu / requests, memory)


def run_site(folder: Path, options: argparse.Namespace) -> dict[str, Figures]:
    results = {}
    with tempfile.TemporaryDirectory(prefix="kiln-web-") as scratch:
        site = Site(folder, Path(scratch).resolve(), options.php)
        for engine in [*REFERENCES, *(["kiln"] if options.server else [])]:
            try:
                with site.served(engine, options.server, options.settings) as (pid, port):
                    figures = results[engine] = site.exercise(pid, port, options)
            except (Failure, OSError, http.client.HTTPException, subprocess.SubprocessError) as error:
                log = site.log.read_text(errors="replace")[-2000:]
                raise Failure(f"{engine}: {error}\n{log}".rstrip()) from error
            cells = "".join(f"{value:12.2f}" for value in asdict(figures).values())
            print(f"{folder.name:12}{engine:8}{cells}", flush=True)
    return results


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--php", default="php", help="PHP 8.5's program, with php-cgi beside it")
    parser.add_argument("--server", metavar="PATH", type=Path, help="kiln-server")
    parser.add_argument("-d", metavar="NAME=VALUE", dest="settings", action="append", default=[],
                        help="a setting for kiln-server alone")
    parser.add_argument("--seconds", metavar="N", type=int, default=10, help="measured load (10)")
    parser.add_argument("--warmup", metavar="N", type=int, default=20, help="seconds before it (20)")
    parser.add_argument("--min-ratio", metavar="R", type=float, default=0.0)
    parser.add_argument("--json", metavar="FILE", type=Path)
    parser.add_argument("sites", metavar="SITE_FOLDER", type=Path, nargs="*")
    options = parser.parse_args()
    every_site = sorted(path.parent for path in SITES.glob("*/prepare"))
    options.sites = [site.resolve() for site in options.sites] or every_site
    if options.min_ratio and not options.server:
        parser.error("--min-ratio needs --server")
    return options


def main() -> int:
    options = parse_options()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    columns = "".join(f"{name:>12}" for name in ("requests/s", "p99 ms", "CPU ms/req", "PSS MiB"))
    print(f"{'site':12}{'engine':8}{columns}", flush=True)
    sites: dict[str, dict[str, Figures]] = {}
    ratios: dict[str, float] = {}
    failures: dict[str, str] = {}
    for folder in options.sites:
        try:
            results = sites[folder.name] = run_site(folder, options)
        except (Failure, OSError) as error:
            failures[folder.name] = str(error)
            print(f"{folder.name:12}FAILED  {error}", flush=True)
            continue
        if options.server:
            best = min(results[engine].cpu_ms_per_request for engine in REFERENCES)
            ratios[folder.name] = best / results["kiln"].cpu_ms_per_request
            print(f"{folder.name:12}{'ratio':8}{ratios[folder.name]:36.2f}", flush=True)
    mean = statistics.geometric_mean(ratios.values()) if ratios and not failures else None
    if options.json:
        report = {"sites": sites, "ratios": ratios, "geometric_mean": mean, "failures": failures}
        options.json.write_text(json.dumps(report, indent=2, default=asdict) + "\n")
    if failures:
        print(f"no geometric mean: {', '.join(failures)} failed")
    elif mean is not None:
        print(f"geometric mean of best PHP's CPU per request / Kiln's: {mean:.3f}")
    else:
        means = {e: statistics.geometric_mean(s[e].cpu_ms_per_request for s in sites.values())
                 for e in REFERENCES}
        print("geometric mean of CPU ms per request:", ", ".join(f"{e} {m:.2f}" for e, m in means.items()))
    return int(bool(failures) or (mean is not None and mean < options.min_ratio))


if __name__ == "__main__":
    sys.exit(main())
