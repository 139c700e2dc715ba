#!/usr/bin/env python3
"""Compares the processor time that WordPress's front page takes on kiln-server and on Debian's PHP-FPM.

Both serve one copy of Debian's WordPress, with ten posts, from one MariaDB, each behind an nginx. PHP has
opcache with Debian's settings. The time is that of all of a server's processes and threads, in user and
kernel mode; nginx's and MariaDB's is left out. The two take turns, and the median round counts.
It needs the packages in scripts/database-packages.txt, and php8.2-fpm and php8.2-mysql.
"""

import argparse
import signal
import sys
import tempfile
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "tests/databases"), str(ROOT / "tests/server")]
sys.dont_write_bytecode = True

from compare_sites import processes  # noqa: E402
from database_servers import MariaDb, system_program  # noqa: E402
from harness import Daemon, free_ports  # noqa: E402
from wordpress_site import SETTINGS, Nginx, Visitor, lay_out  # noqa: E402

POSTS = 9  # and the one that WordPress starts with
PARAGRAPH = ("<!-- wp:paragraph --><p>A kiln is a chamber that gets hot enough to turn clay into "
             "<em>pottery</em> -- or, so it's said, \"grain into malt\".</p><!-- /wp:paragraph -->")
POOL = """[global]
error_log = {folder}/fpm.log
[site]
listen = 127.0.0.1:{port}
pm = static
pm.max_children = 1
"""


@dataclass
class Contender:
    name: str
    server: Daemon
    visitor: Visitor
    milliseconds: list[float] = field(default_factory=list)

    def processes(self) -> dict[int, float]:
        return processes(self.server.process.pid)

    def load(self, count: int, expected: bytes) -> float:
        """The milliseconds for each request."""
        before = sum(self.processes().values())
        for _ in range(count):
            page = self.visitor.get("/")
            if page.status != 200 or page.body != expected:
                sys.exit(f"{self.name} gave another front page, of status {page.status}")
        return (sum(self.processes().values()) - before) * 1000 / count


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--server", type=Path, default=ROOT / "build/kiln-server")
    parser.add_argument("--fpm", default="php-fpm8.2")
    parser.add_argument("-d", dest="settings", action="append", default=[], metavar="NAME=VALUE",
                        help="a setting for kiln-server")
    parser.add_argument("--warm-up", type=int, default=1500, help="requests to Kiln before the rounds")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--requests", type=int, default=100, help="in each round")
    parser.add_argument("--hold", action="store_true",
                        help="afterwards, keep asking Kiln for the page until interrupted, for a profiler")
    return parser.parse_args()


def start(stack: ExitStack, options: argparse.Namespace) -> list[Contender]:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kiln-wordpress-")))
    root = lay_out(folder, stack.enter_context(closing(MariaDb())).port)
    settings = [f"-d{name}={value}" for name, value in SETTINGS.items()]
    php_port, kiln_port = free_ports(2)
    (folder / "fpm.conf").write_text(POOL.format(folder=folder, port=php_port))
    commands = {
        "PHP": (php_port, [system_program(options.fpm), "-F", "-R", "-y", f"{folder}/fpm.conf", *settings,
                           "-dopcache.enable=1"]),
        "Kiln": (kiln_port, [str(options.server.absolute()), "--fastcgi", str(kiln_port), "--workers", "1",
                             *settings, *(f"-d{setting}" for setting in options.settings)]),
    }
    contenders = []
    for name, (port, command) in commands.items():
        server = stack.enter_context(closing(Daemon(command, port, folder, folder / f"{name}.log")))
        stack.callback(server.stop)
        nginx = stack.enter_context(closing(Nginx(root, port)))
        contenders.append(Contender(name, server, Visitor(nginx.port)))
    return contenders


def fill_site(editor: Visitor) -> None:
    editor.install("Kiln")
    editor.log_in()
    nonce = editor.rest_nonce()
    for number in range(POSTS):
        date = f"2020-01-0{number + 1}T12:00:00"
        if editor.publish(nonce, f"Firing number {number}", PARAGRAPH * 8, date=date).status != 201:
            sys.exit("a post could not be published")


def main() -> None:
    options = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        php, kiln = start(stack, options)
        fill_site(Visitor(php.visitor.port))
        page = php.visitor.get("/").body
        php.load(10, page)
        warm_up = kiln.load(options.warm_up, page)
        print(f"The page has {len(page)} bytes. While warming up, Kiln took {warm_up:.2f} ms per request.")
        for _ in range(options.rounds):
            for contender in (php, kiln):
                contender.milliseconds.append(contender.load(options.requests, page))
        for contender in (php, kiln):
            rounds = " ".join(f"{value:.2f}" for value in contender.milliseconds)
            print(f"{contender.name:5}{median(contender.milliseconds):7.2f} ms per request  ({rounds})")
        print(f"PHP's time over Kiln's: {median(php.milliseconds) / median(kiln.milliseconds):.2f}")
        if options.hold:
            print(f"Holding. Kiln's processes: {','.join(map(str, kiln.processes()))}; "
                  f"its nginx: 127.0.0.1:{kiln.visitor.port}", flush=True)
        while options.hold:
            kiln.load(options.requests, page)


if __name__ == "__main__":
    main()
