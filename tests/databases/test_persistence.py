"""A persistent connection serves the next request, which finds nothing of the last one's session."""

from contextlib import closing

from database_servers import MariaDb, Postgres
from harness import ServerTest

UNFINISHED = ["BEGIN", "INSERT INTO t VALUES (1)"]
ENDINGS = ["", "exit;", "eval('function strlen() {}');"]


def pdo(source: str) -> str:
    return f"$db = new PDO('{source}', 'kiln', 'secret', [PDO::ATTR_PERSISTENT => true]);"


class Persistence(ServerTest):
    def check(self, connect: str, identity: str, changes: list[str], checks: dict[str, object]) -> None:
        def ask(*queries: str) -> list[object]:
            cells = ", ".join(f'[...$db->query("SELECT {query} AS a")][0]["a"]' for query in queries)
            return list(self.server.run(f"{connect} echo json_encode([{cells}]);").json())

        self.server.run(f"{connect} $db->query('CREATE TABLE IF NOT EXISTS t (n INT)');")
        first, = ask(identity)
        for ending in ENDINGS:
            steps = "".join(f'$db->query("{sql}");' for sql in [*changes, *UNFINISHED])
            self.assertEqual(self.server.run(f"{connect} {steps} echo 'changed'; {ending}").body, "changed")
            count, *rest = ask("(SELECT COUNT(*) FROM t)", identity, *checks)
            self.assertEqual([str(count), *rest], ["0", first, *checks.values()])

    def test_mariadb(self) -> None:
        with closing(MariaDb()) as server:
            changes = ["SET @a = 1", "SET NAMES latin1", "DO GET_LOCK('l', 0)", "SET autocommit = 0",
                       "CREATE TEMPORARY TABLE mysql.t (n INT)", "USE mysql"]
            checks: dict[str, object] = {"@a": None, "@@character_set_client": "utf8mb4",
                                         "DATABASE()": "kiln", "IS_USED_LOCK('l')": None,
                                         "CONCAT(@@autocommit)": "ON"}
            for connect in (pdo(f"mysql:host=127.0.0.1;port={server.port};dbname=kiln"),
                            f"$db = new mysqli('p:127.0.0.1', 'kiln', 'secret', 'kiln', {server.port});"):
                self.check(connect, "CONNECTION_ID()", changes, checks)

    def test_rows_that_exhaust_the_memory(self) -> None:
        with closing(MariaDb()) as server:
            connect = f"$db = new mysqli('p:127.0.0.1', 'kiln', 'secret', 'kiln', {server.port});"
            answers = [self.server.run(f"""{connect} ini_set('memory_limit', '8M'); echo $db->thread_id;
                                           $db->query("SELECT REPEAT('x', 99999) FROM seq_1_to_200");""")
                       for _ in range(2)]
            self.assertIn("Allowed memory size", answers[0].log)
            self.assertEqual(answers[0].body, answers[1].body)

    def test_postgres(self) -> None:
        with closing(Postgres()) as server:
            connect = pdo(f"pgsql:host=127.0.0.1;port={server.port};dbname=kiln")
            self.check(connect, "pg_backend_pid()",
                       ["SET application_name = 'x'", "CREATE TEMP TABLE u ()", "SELECT pg_advisory_lock(1)"],
                       {"current_setting('application_name')": "", "to_regclass('u')": None,
                        "(SELECT count(*) FROM pg_locks WHERE locktype = 'advisory')": 0})
            self.server.run(f"{connect} $db->exec('SELECT pg_terminate_backend(pg_backend_pid())');")
            answer = self.server.run(f"{connect} echo $db->query('SELECT 1')->fetchColumn();")
            self.assertEqual(answer.body, "1")
            self.assertIn("08006", self.server.run(connect.replace("secret", "wrong")).log)

    def test_sqlite(self) -> None:
        self.check(pdo("sqlite::memory:"), "(SELECT name FROM sqlite_master)", [], {})
        self.check(pdo("sqlite:file"), "(SELECT name FROM sqlite_master)",
                   ["PRAGMA foreign_keys = ON", "CREATE TEMP TABLE u (n)"],
                   {"(SELECT * FROM pragma_foreign_keys)": 0, "(SELECT COUNT(*) FROM temp.sqlite_master)": 0})
