--TEST--
Pdo\Sqlite, lazy rows, persistent sessions and the methods that PDO still has for SQLite
--FILE--
<?php
require __DIR__ . '/show.inc';
$db = PDO::connect('sqlite::memory:');
$db->exec("CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 'x'), (2, NULL)");
$one = fn(string $sql) => $db->query($sql)->fetchColumn();
$db->createFunction('fail', fn() => throw new LogicException('no'));
$db->createAggregate('gather', fn($all, $row, $x) => "$all$row:$x ", fn($all, $row) => "$all($row)");
$db->createCollation('wrong', fn($a, $b) => 'x');
show(
    fn() => get_class($db),
    fn() => [$db->createFunction('twice', fn($x) => $x * 2, 1, Pdo\Sqlite::DETERMINISTIC), $one('SELECT twice(21)')],
    fn() => $one('SELECT fail()'),
    fn() => [$one('SELECT gather(a) FROM t'), $one('SELECT gather(a) FROM t WHERE 0')],
    fn() => $one("SELECT 'a' x UNION SELECT 'b' ORDER BY x COLLATE wrong"),
    fn() => [$db->setAuthorizer(fn() => 7), $one('SELECT 1')],
    fn() => [$db->setAuthorizer(fn() => Pdo\Sqlite::DENY), $one('SELECT 1')],
    fn() => [$db->setAuthorizer(null), stream_get_contents($db->openBlob('t', 'b', 1)), $db->openBlob('t', 'b', 9)],
    fn() => $db->loadExtension('missing'),
    fn() => $db->quote("\0"),
    fn() => new Pdo\Pgsql('sqlite::memory:'),
    fn() => [($plain = new PDO('sqlite::memory:'))->sqliteCreateFunction('f', 'max'), call_user_func([$plain, 'sqliteCreateCollation'], 'c', 'strcmp'), $plain->query('SELECT f(1, 2)')->fetchColumn(), method_exists($plain, 'pgsqlGetPid')]
);
$s = $db->query('SELECT * FROM t');
$row = $s->fetch(PDO::FETCH_LAZY);
print_r($row);
show(fn() => [$row->a, $row[1], isset($row['b']), $s->fetch(PDO::FETCH_LAZY) === $row, $row['a'], isset($row->b)], fn() => $row->a = 1, fn() => $s->queryString = '', fn() => $s);
$first = new PDO('sqlite::memory:', options: [PDO::ATTR_PERSISTENT => true]);
$first->exec('CREATE TABLE kept (a)');
unset($first);
$count = fn($name) => (new PDO('sqlite::memory:', options: [PDO::ATTR_PERSISTENT => $name]))->query('SELECT count(*) FROM sqlite_master')->fetchColumn();
show(fn() => [$count(true), $count('other'), $count(false)]);
$s = $db->prepare('SELECT :a, ?');
$s->bindValue('a', 1, PDO::PARAM_INT);
$s->bindParam(2, $late);
$s->debugDumpParams();
$db->createFunction('leave', function () { echo "leaving\n"; exit; });
$one('SELECT leave() FROM t');
echo "not reached\n";
--EXPECT--
"Pdo\\Sqlite"
[true,42]
LogicException(0): no
["1:1 2:2 (3)","(1)"]
TypeError(0): PDO::query(): Return value of the collation callback must be of type int, string returned
ValueError(0): PDO::query(): Return value of the authorizer callback must be one of Pdo\Sqlite::OK, Pdo\Sqlite::DENY, or Pdo\Sqlite::IGNORE
PDOException(HY000): SQLSTATE[HY000]: General error: 23 not authorized
Warning: Unable to open blob: no such rowid: 9
[null,"x",false]
PDOException(0): Unable to load extension "missing"
PDOException(0): SQLite PDO::quote does not support null bytes
PDOException(0): Pdo\Pgsql::__construct() cannot be used for connecting to the "sqlite" driver, either call Pdo\Sqlite::__construct() or PDO::__construct() instead
Deprecated: Method PDO::sqliteCreateFunction() is deprecated since 8.5, use Pdo\Sqlite::createFunction() instead
Deprecated: Method PDO::sqliteCreateCollation() is deprecated since 8.5, use Pdo\Sqlite::createCollation() instead
[true,true,2,false]
PDORow Object
(
    [queryString] => SELECT * FROM t
    [a] => 1
    [b] => x
)
[1,"x",true,true,2,false]
Error(0): Cannot write to PDORow property
Error(0): Property queryString is read only
{"queryString":"SELECT * FROM t"}
[1,0,0]
SQL: [12] SELECT :a, ?
Params:  2
Key: Name: [2] :a
paramno=-1
name=[2] ":a"
is_param=1
param_type=1
Key: Position #1:
paramno=1
name=[0] ""
is_param=1
param_type=2
leaving
