"""The .phpt tests beside this file, against real servers. A name tells which server it needs."""

import os
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import phpt
from database_servers import MariaDb, Postgres, run_quietly
from harness import ROOT

KILN = os.environ.get("KILN", str(ROOT / "build" / "kiln"))
FOLDER = Path(__file__).parent


class Drivers(unittest.TestCase):
    def run_all(self, pattern: str, environment: dict[str, str]) -> None:
        paths = sorted(FOLDER.glob(pattern))
        self.assertTrue(paths)
        for path in paths:
            for mode in ("off", "eager"):
                with self.subTest(path.name, mode=mode), patch.dict(os.environ, environment):
                    problem = phpt.Test(path).run([KILN, "-n", "-d", f"kiln.jit={mode}"], 60)
                    self.assertIsNone(problem, problem)

    def test_mariadb(self) -> None:
        with closing(MariaDb()) as server:
            self.run_all("*mysql*.phpt", server.environment())

    def test_mariadb_with_tls(self) -> None:
        with tempfile.TemporaryDirectory(prefix="kiln-tls-") as folder:
            for name in ("server", "stranger"):
                run_quietly(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj",
                             f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                             f"{name}.key", "-out", f"{name}.pem"], Path(folder))
            options = [f"--ssl-cert={folder}/server.pem", f"--ssl-key={folder}/server.key"]
            with closing(MariaDb(*options)) as server:
                self.run_all("tls.phpt", server.environment() | {"CERTIFICATES": folder})

    def test_postgres(self) -> None:
        with closing(Postgres()) as server:
            self.run_all("*pgsql*.phpt", server.environment())
