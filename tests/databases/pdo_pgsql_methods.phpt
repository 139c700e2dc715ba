--TEST--
Pdo\Pgsql: COPY, large objects, notifications and notices
--FILE--
<?php
require __DIR__ . '/pgsql.inc';
$db = connect();
$db->exec('CREATE TEMPORARY TABLE t (a INT, b TEXT, o OID)');
$file = tempnam(sys_get_temp_dir(), 'copy');
show(
    fn() => $db->copyFromArray('t', ["1\tx", "2\t\\N\n"], fields: 'a, b'),
    fn() => $db->copyFromArray('t', (function () { yield '3;-;-'; })(), ';', '-'),
    fn() => $db->copyToArray('t', ',', 'none'),
    fn() => [$db->copyToFile('t', $file), file_get_contents($file), $db->copyFromFile('t', $file), count($db->copyToArray('t'))],
    fn() => $db->copyFromArray('t', ['x']),
    fn() => $db->copyToArray('missing'),
    fn() => $db->copyFromFile('t', "$file.missing"),
    fn() => $db->copyFromArray('t', 5)
);
unlink($file);
echo "-- large objects\n";
$db->beginTransaction();
$oid = $db->lobCreate();
$stream = $db->lobOpen($oid, 'w');
show(fn() => [fwrite($stream, "abc\0def"), fseek($stream, 2), fread($stream, 3)]);
$s = $db->prepare('INSERT INTO t (a, o) VALUES (9, ?)');
$s->bindValue(1, (int) $oid);
$s->execute();
$s = $db->query('SELECT o FROM t WHERE a = 9');
$s->bindColumn(1, $read, PDO::PARAM_LOB);
$s->fetch(PDO::FETCH_BOUND);
show(fn() => [stream_get_contents($read), $db->lobUnlink($oid),  $db->rollBack()]);
echo "-- notifications\n";
$db->exec('LISTEN news');
show(fn() => $db->getNotify());
$other = connect();
$other->exec("NOTIFY news, 'hello'");
$got = $db->getNotify(PDO::FETCH_ASSOC, 30000);
show(fn() => [$got['message'], $got['payload'], $got['pid'] === $other->getPid()], fn() => $db->getNotify(PDO::FETCH_OBJ));
$db->setNoticeCallback(function (string $message) { echo $message; });
$db->exec("DO $$ BEGIN RAISE NOTICE 'one'; RAISE WARNING 'two'; END $$");
show(fn() => is_int((new PDO(DSN, 'kiln', 'secret'))->pgsqlGetPid()));
--EXPECT--
true
true
["1,x,none\n","2,none,none\n","3,none,none\n"]
[true,"1\tx\t\\N\n2\t\\N\t\\N\n3\t\\N\t\\N\n",true,6]
PDOException(22P02): SQLSTATE[22P02]: Invalid text representation: 7 ERROR:  invalid input syntax for type integer: "x"
CONTEXT:  COPY t, line 1, column a: "x"
PDOException(42P01): SQLSTATE[42P01]: Undefined table: 7 ERROR:  relation "missing" does not exist
PDOException(HY000): SQLSTATE[HY000]: General error: 7 Unable to open the file
TypeError(0): Pdo\Pgsql::copyFromArray(): Argument #2 ($rows) must be of type Traversable|array, int given
-- large objects
[7,0,"c\u0000d"]
["abc\u0000def",true,true]
-- notifications
false
["news","hello",true]
ValueError(0): Pdo\Pgsql::getNotify(): Argument #1 ($fetchMode) must be one of PDO::FETCH_BOTH, PDO::FETCH_ASSOC, or PDO::FETCH_NUM
NOTICE:  one
WARNING:  two
Deprecated: Method PDO::pgsqlGetPid() is deprecated since 8.5, use Pdo\Pgsql::getPid() instead
true
