"""MariaDB and PostgreSQL on loopback, each in a scratch folder. Their databases are named kiln."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from harness import Daemon, free_ports, wait_until

USER, PASSWORD = "kiln", "secret"


def system_program(name: str) -> str:
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, versions)]))
    if not path:
        raise FileNotFoundError(f"{name} is not installed; see scripts/database-packages.txt")
    return path


def run_quietly(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stdout}")


class MariaDb(Daemon):
    def __init__(self, *options: str) -> None:
        self.scratch = tempfile.TemporaryDirectory(prefix="kiln-mariadb-")
        self.folder = Path(self.scratch.name)
        self.socket = self.folder / "socket"
        self.port, = free_ports(1)
        (self.folder / "setup.sql").write_text(
            f"CREATE DATABASE kiln;\nCREATE USER {USER} IDENTIFIED BY '{PASSWORD}';\n"
            f"GRANT ALL ON *.* TO {USER};\n")
        common = ["--no-defaults", f"--datadir={self.folder}/data", "--skip-name-resolve",
                  f"--user={pwd.getpwuid(os.geteuid()).pw_name}", "--innodb-log-file-size=8M"]
        run_quietly([system_program("mariadb-install-db"), *common, "--skip-test-db"], self.folder)
        super().__init__([system_program("mariadbd"), *common, "--bind-address=127.0.0.1",
                          f"--port={self.port}", f"--socket={self.socket}", f"--tmpdir={self.folder}",
                          f"--init-file={self.folder}/setup.sql", "--character-set-server=utf8mb4",
                          "--innodb-flush-log-at-trx-commit=0", *options],
                         self.port, self.folder, self.folder / "log")
        wait_until(lambda: "ready for connections" in self.log.read_text(), "MariaDB")

    def environment(self) -> dict[str, str]:
        return {"MYSQL_TEST_PORT": str(self.port), "MYSQL_TEST_SOCKET": str(self.socket)}

    def close(self) -> None:
        super().close()
        self.scratch.cleanup()


class Postgres(Daemon):
    def __init__(self) -> None:
        self.scratch = tempfile.TemporaryDirectory(prefix="kiln-postgres-")
        self.folder = Path(self.scratch.name)
        self.port, = free_ports(1)
        (self.folder / "password").write_text(PASSWORD)
        as_user = []
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            as_user = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
            shutil.chown(self.folder, "nobody")
        run_quietly([*as_user, system_program("initdb"), "data", f"--username={USER}", "--pwfile=password",
                     "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"], self.folder)
        postgres = [*as_user, system_program("postgres")]
        subprocess.run([*postgres, "--single", "-F", "-D", "data", "postgres"], input=b"CREATE DATABASE kiln",
                       cwd=self.folder, capture_output=True, check=True)
        super().__init__([*postgres, "-F", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""],
                         self.port, self.folder, self.folder / "log")
        wait_until(lambda: "ready to accept connections" in self.log.read_text(), "PostgreSQL")

    def environment(self) -> dict[str, str]:
        return {"PGSQL_TEST_PORT": str(self.port)}

    def close(self) -> None:
        self.process.send_signal(signal.SIGQUIT)  # its children lead sessions of their own, and it ends them
        self.process.wait()
        self.scratch.cleanup()
