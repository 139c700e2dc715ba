--TEST--
PDO on PostgreSQL: types, placeholders, cursors and errors
--FILE--
<?php
require __DIR__ . '/pgsql.inc';
function run(PDO $db, string $sql, ?array $params = null, array $options = []): array
{
    $s = $db->prepare($sql, $options);
    $s->execute($params);
    return $s->fetchAll(PDO::FETCH_NUM);
}
$db = connect();
show(
    fn() => $db->exec('CREATE TEMPORARY TABLE t (id SERIAL PRIMARY KEY, name VARCHAR(9), ok BOOL, data BYTEA, tags INT[])'),
    fn() => $db->lastInsertId(),
    fn() => [$db->exec("INSERT INTO t (name) VALUES ('a'), ('b'), ('c')"), $db->lastInsertId(), $db->lastInsertId('t_id_seq')],
    fn() => run($db, "SELECT true, 1::int2, 9223372036854775807, 1.5::float8, 0.1::float4, 1.50, NULL, '{1}'::int[], 5::oid"),
    fn() => array_map(strval(...), run($db, "SELECT 'Infinity'::float8, '-Infinity'::float8")[0]),
    fn() => $db->exec("INSERT INTO t (id) VALUES (1)"),
    fn() => $db->errorInfo(),
    fn() => $db->query('SELECT 1; SELECT 2'),
    fn() => [$db->quote("a'\\"), $db->quote("\0\xff", PDO::PARAM_LOB), $db->escapeIdentifier('a"b')],
    fn() => array_map(fn($i) => array_diff_key($db->query('SELECT * FROM t')->getColumnMeta($i), ['pgsql:table_oid' => 0]), [0, 1, 4]),
    fn() => str_contains((function () { try { new PDO(DSN, 'kiln', 'wrong'); } catch (PDOException $e) { return $e->getMessage(); } })(), 'SQLSTATE[08006] [7]')
);
foreach ([false, true] as $emulates) {
    echo $emulates ? "-- emulated\n" : "-- native\n";
    $db->setAttribute(PDO::ATTR_EMULATE_PREPARES, $emulates);
    show(
        fn() => run($db, "SELECT :a::int + :a::int, :b::text, ':c', \$\$:d ?\$\$, \$x\$ \$\$ ? \$x\$, E'\\' ?', '\\' AS \"?\" /* :e */ -- ?", ['a' => 2, ':b' => "x'; --\\"]),
        fn() => run($db, "SELECT '{\"a\":1}'::jsonb ?? ?, (ARRAY[1,2,3])[1:2]", ['a']),
        fn() => run($db, 'SELECT ?::int, :a', [1, 2]),
        fn() => run($db, 'SELECT ?::int', [1, 2]),
        fn() => run($db, 'SELECT :a::int', ['b' => 1]),
        fn() => run($db, 'SELECT :a::int, :b::int', [1, 2])
    );
    $s = $db->prepare('UPDATE t SET ok = ?, data = ?, name = ? WHERE id > ? RETURNING ok, data, name');
    $s->bindValue(1, false, PDO::PARAM_BOOL);
    $s->bindValue(2, fopen('data:,a%00%ff', 'r'), PDO::PARAM_LOB);
    $s->bindParam(3, $name);
    $s->bindValue(4, 1, PDO::PARAM_INT);
    foreach (['x', null, 'z'] as $name) {
        $s->execute();
        [$ok, $data, $text] = $s->fetch(PDO::FETCH_NUM);
        show(fn() => [$s->rowCount(), $ok, bin2hex(stream_get_contents($data)), $text]);
        $s->bindValue(2, "\\'", PDO::PARAM_LOB);
    }
}
echo "-- cursors\n";
$db->setAttribute(PDO::ATTR_EMULATE_PREPARES, false);
$s = $db->prepare('SELECT generate_series(1, 5)', [PDO::ATTR_CURSOR => PDO::CURSOR_SCROLL]);
$s->execute();
foreach ([[0, 0], [3, 0], [1, 0], [2, 0], [4, 3], [5, -2], [1, 0], [0, 0], [4, -2], [4, 9], [1, 0]] as [$how, $offset]) {
    echo json_encode($s->fetch(PDO::FETCH_NUM, $how, $offset));
}
echo "\n";
$s = $db->prepare('SELECT generate_series(1, 3)', [PDO::ATTR_PREFETCH => 0]);
show(fn() => [$s->execute(), $s->fetchColumn(), $s->fetchAll(PDO::FETCH_COLUMN), $s->execute(), $s->fetchColumn(), run($db, 'SELECT 9')]);
echo "-- transactions\n";
show(fn() => [$db->beginTransaction(), $db->inTransaction(), $db->exec('DELETE FROM t')], fn() => $db->exec('nonsense'), fn() => [$db->inTransaction(), $db->rollBack(), run($db, 'SELECT count(*) FROM t')], fn() => $db->commit());
$db->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
show(fn() => run($db, "SELECT false, 1, 1.5::float8, 'ab'::bytea"));
--EXPECT--
0
PDOException(55000): SQLSTATE[55000]: Object not in prerequisite state: 7 ERROR:  lastval is not yet defined in this session
[3,"3","3"]
[[true,1,9223372036854775807,1.5,0.1,"1.50",null,"{1}",5]]
["INF","-INF"]
PDOException(23505): SQLSTATE[23505]: Unique violation: 7 ERROR:  duplicate key value violates unique constraint "t_pkey"
DETAIL:  Key (id)=(1) already exists.
["23505",7,"ERROR:  duplicate key value violates unique constraint \"t_pkey\"\nDETAIL:  Key (id)=(1) already exists."]
PDOException(42601): SQLSTATE[42601]: Syntax error: 7 ERROR:  cannot insert multiple commands into a prepared statement
["'a''\\'","'\\x00ff'","\"a\"\"b\""]
[{"pgsql:oid":23,"table":"t","native_type":"int4","pdo_type":1,"name":"id","len":4,"precision":-1},{"pgsql:oid":1043,"table":"t","native_type":"varchar","pdo_type":2,"name":"name","len":-1,"precision":13},{"pgsql:oid":1007,"table":"t","native_type":"_int4","pdo_type":2,"name":"tags","len":-1,"precision":-1}]
true
-- native
[[4,"x'; --\\",":c",":d ?"," $$ ? ","' ?","\\"]]
[[true,"{1,2}"]]
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: :b
[[1,2]]
[2,false,"6100ff","x"]
[2,false,"5c27",null]
[2,false,"5c27","z"]
-- emulated
[[4,"x'; --\\",":c",":d ?"," $$ ? ","' ?","\\"]]
[[true,"{1,2}"]]
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
[2,false,"6100ff","x"]
[2,false,"5c27",null]
[2,false,"5c27","z"]
-- cursors
[1][5][4][1][3][1]false[1][4]false[5]
[true,1,[2,3],true,1,[[9]]]
-- transactions
[true,true,3]
PDOException(42601): SQLSTATE[42601]: Syntax error: 7 ERROR:  syntax error at or near "nonsense"
LINE 1: nonsense
        ^
[true,true,[[3]]]
PDOException(0): There is no active transaction
[["0","1","1.5","ab"]]
