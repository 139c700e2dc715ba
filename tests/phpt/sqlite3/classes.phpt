--TEST--
SQLite3, its statements and its results
--FILE--
<?php
require __DIR__ . '/../pdo_sqlite/show.inc';
$db = new SQLite3(':memory:');
$db->query('CREATE TABLE t (id INTEGER PRIMARY KEY, v); CREATE TABLE u (data BLOB)');
$s = $db->prepare('INSERT INTO t (v) VALUES (:v)');
foreach ([1, 1.5, 'é', null, true] as $value) {
    $s->bindValue('v', $value);
    $s->execute();
}
$s->bindParam(1, $late, SQLITE3_BLOB);
$late = fopen('data:,a%00b', 'r');
show(
    fn() => [$s->paramCount(), $s->readOnly(), (bool) $s->execute(), $db->lastInsertRowID(), $db->changes()],
    fn() => [$s->bindValue('missing', 1), $s->bindValue(0, 1), $s->clear(), $s->bindValue(1, '7x', SQLITE3_INTEGER), $s->getSQL(true)],
    fn() => $db->query('SELECT v, typeof(v) FROM t')->fetchAll(SQLITE3_NUM),
    fn() => [$db->querySingle('SELECT 1, 2'), $db->querySingle('SELECT 1 a', true), $db->querySingle('SELECT 1 WHERE 0'), $db->querySingle('SELECT 1 WHERE 0', true)],
    fn() => [$db->query('nonsense'), $db->exec('nonsense'), $db->prepare(''), $db->query('INSERT INTO t (id) VALUES (1)')],
    fn() => [$db->lastErrorCode(), $db->lastExtendedErrorCode(), $db->lastErrorMsg(), SQLite3::escapeString("a'b")],
    fn() => $db->enableExceptions(true),
    fn() => $db->prepare('SELECT nothing'),
    fn() => $db->exec('INSERT INTO t (id) VALUES (1)'),
    fn() => $db->loadExtension('x'),
    fn() => $db->open(':memory:'),
    fn() => new SQLite3(__DIR__ . '/missing/db')
);
$r = $db->query('SELECT id, v FROM t WHERE id < 3');
show(fn() => [$r->numColumns(), $r->columnName(1), $r->columnName(2), $r->columnType(0), $r->fetchArray(), $r->columnType(0), $r->fetchArray(SQLITE3_ASSOC), $r->fetchArray(), $r->reset(), $r->fetchArray(SQLITE3_NUM), $r->finalize()], fn() => $r->fetchArray());
echo "-- callbacks\n";
$db->createFunction('twice', fn($x) => is_string($x) ? $x . $x : ($x === null ? false : $x * 2), 1);
$db->createFunction('fail', fn() => throw new LogicException('no'));
$db->createAggregate('gather', fn($all, $row, $x) => "$all$row:$x ", fn($all, $row) => "$all($row)");
$db->createCollation('backwards', fn($a, $b) => strcmp($b, $a));
show(
    fn() => $db->querySingle("SELECT twice(2) a, twice(0.25) b, twice('a') c, twice(NULL) d", true),
    fn() => $db->querySingle('SELECT fail()'),
    fn() => [$db->querySingle('SELECT gather(id) FROM t WHERE id < 3'), $db->querySingle('SELECT gather(id) FROM t WHERE 0')],
    fn() => $db->querySingle("SELECT 'a' x UNION SELECT 'b' ORDER BY x COLLATE backwards"),
    fn() => [$db->setAuthorizer(fn($action, $table, $column) => $column === 'v' ? SQLite3::IGNORE : ($action === SQLite3::DELETE ? SQLite3::DENY : SQLite3::OK)), $db->querySingle('SELECT id, v FROM t', true)],
    fn() => $db->exec('DELETE FROM t'),
    fn() => $db->setAuthorizer(null)
);
echo "-- blobs and copies\n";
$db->exec("INSERT INTO u VALUES (x'61626364')");
$blob = $db->openBlob('u', 'data', 1, flags: SQLITE3_OPEN_READWRITE);
$copy = new SQLite3('');
show(fn() => [fwrite($blob, 'XY'), fread($blob, 9), feof($blob), fwrite($blob, 'Z'), rewind($blob), fread($blob, 3), fstat($blob)['size'], fclose($blob)], fn() => $db->openBlob('u', 'data', 2), fn() => [$db->backup($copy), $copy->querySingle('SELECT data FROM u')]);
show(fn() => $db->close(), fn() => $s->execute(), fn() => $db->changes());
--EXPECT--
[1,false,true,6,1]
[false,false,true,true,"INSERT INTO t (v) VALUES (7)"]
[[1,"integer"],[1.5,"real"],["é","text"],[null,"null"],[1,"integer"],["a\u0000b","blob"]]
[1,{"a":1},null,[]]
Warning: SQLite3::query(): Unable to prepare statement: near "nonsense": syntax error
Warning: SQLite3::exec(): near "nonsense": syntax error
Warning: SQLite3::query(): Unable to execute statement: UNIQUE constraint failed: t.id
[false,false,false,false]
[19,1555,"UNIQUE constraint failed: t.id","a''b"]
false
SQLite3Exception(1): Unable to prepare statement: near "nothing": syntax error
SQLite3Exception(19): UNIQUE constraint failed: t.id
SQLite3Exception(0): SQLite Extensions are disabled
Exception(0): Already initialised DB Object
Exception(0): Unable to open database: unable to open database file
[2,"v",false,false,{"0":1,"id":1,"1":1,"v":1},1,{"id":2,"v":1.5},false,true,[1,1],true]
Error(0): The SQLite3Result object has not been correctly initialised or is already closed
-- callbacks
{"a":4,"b":0.5,"c":"aa","d":""}
LogicException(0): no
["1:1 2:2 (0)","(0)"]
"b"
[true,{"id":1,"v":null}]
SQLite3Exception(23): not authorized
true
-- blobs and copies
Warning: fwrite(): It is not possible to increase the size of a BLOB
[2,"cd",true,false,true,"XYc",4,true]
SQLite3Exception(1): Unable to open blob: no such rowid: 2
[true,"XYcd"]
true
Error(0): The SQLite3 object has not been correctly initialised or is already closed
Error(0): The SQLite3 object has not been correctly initialised or is already closed
