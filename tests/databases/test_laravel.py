"""Laravel's migrations and queries give, on each database, what they give on PHP 8.5."""

import json
import subprocess
import unittest
from contextlib import closing
from pathlib import Path

from database_servers import PASSWORD, USER, MariaDb, Postgres
from test_drivers import KILN

FOLDER = Path(__file__).parent / "laravel"
ACCOUNT = {"host": "127.0.0.1", "database": "kiln", "username": USER, "password": PASSWORD}


class Laravel(unittest.TestCase):
    maxDiff = None

    def check(self, **configuration: object) -> None:
        for mode in ("on", "eager"):
            command = [KILN, "-n", "-d", f"kiln.jit={mode}", "library.php", json.dumps(configuration)]
            done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True, timeout=300)
            self.assertEqual(done.stdout + done.stderr, (FOLDER / "expected.txt").read_text(), mode)

    def test_sqlite(self) -> None:
        self.check(driver="sqlite", database=":memory:", foreign_key_constraints=True)

    def test_mariadb(self) -> None:
        with closing(MariaDb()) as server:
            self.check(driver="mysql", port=server.port, charset="utf8mb4", strict=True, **ACCOUNT)

    def test_postgres(self) -> None:
        with closing(Postgres()) as server:
            self.check(driver="pgsql", port=server.port, charset="utf8", schema="public", **ACCOUNT)
