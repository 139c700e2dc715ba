"""SQLite connections that go from one request to the next."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from harness import ServerTest

SETTLING_SECONDS = 3.1
OPEN = "$db = new Pdo\\Sqlite('sqlite:' . __DIR__ . '/{}.db');"
READ = "echo $db->query('SELECT x FROM t')->fetchColumn();"


class KeptConnections(ServerTest):
    def create(self, name: str, value: int, mode: str = "delete") -> Path:
        path = self.server.folder / f"{name}.db"
        with closing(sqlite3.connect(path)) as database:
            database.executescript(f"PRAGMA journal_mode={mode}; CREATE TABLE t AS SELECT {value} AS x")
        return path

    def ask(self, name: str, code: str = READ) -> str:
        return self.server.run(OPEN.format(name) + code).body

    def is_open(self, name: str) -> bool:
        code = "foreach (glob('/proc/self/fd/*') as $link) echo @readlink($link), ' ';"
        return f"/{name}.db" in self.server.run(code).body

    def test_cannot_be_told_from_new_ones(self) -> None:
        paths = {name: self.create(name, 1) for name in ("read", "written", "copied", "replaced", "deleted")}
        self.create("logged", 1, "wal")
        other = self.create("other", 2)
        time.sleep(SETTLING_SECONDS)
        for name in [*paths, "logged"]:
            self.assertEqual(self.ask(name), "1")
            self.assertEqual(self.is_open(name), name != "logged", name)

        with closing(sqlite3.connect(paths["written"])) as database:
            database.executescript("UPDATE t SET x = 2")
        shutil.copyfile(other, paths["copied"])
        os.replace(other, paths["replaced"])
        paths["deleted"].unlink()
        self.assertEqual([self.ask(name) for name in ("written", "copied", "replaced")], ["2"] * 3)
        count_tables = "echo $db->query('SELECT count(*) FROM sqlite_master')->fetchColumn();"
        self.assertEqual(self.ask("deleted", count_tables), "0")

        probe = ("$query = $db->prepare('SELECT x, abs(-1), ? IS NULL, \"a\" LIKE \"A\" FROM t');"
                 "$query->execute(); echo implode($query->fetch(PDO::FETCH_NUM)), +$db->inTransaction();")
        for change in ["$query->execute([5]);",
                       "$db->exec('CREATE TEMP TABLE t AS SELECT 7 AS x');",
                       "$db->exec('PRAGMA case_sensitive_like = 1');",
                       "$query = null; $db->createFunction('abs', fn () => 7, 1);",
                       "$db->setAuthorizer(fn () => Pdo\\Sqlite::DENY);",
                       "$db->exec('BEGIN'); $query->execute();"]:
            self.assertEqual(self.ask("read", probe + change), "11110", change)
            self.assertEqual(self.ask("read", probe), "11110", change)
