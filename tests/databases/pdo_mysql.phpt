--TEST--
PDO on MariaDB: types, placeholders, result sets and errors
--FILE--
<?php
require __DIR__ . '/mysql.inc';
function run(PDO $db, string $sql, ?array $params = null): array
{
    $s = $db->prepare($sql);
    $s->execute($params);
    return $s->fetchAll(PDO::FETCH_NUM);
}
foreach ([true, false] as $emulates) {
    echo $emulates ? "-- emulated\n" : "-- native\n";
    $db = connect_pdo([PDO::ATTR_EMULATE_PREPARES => $emulates], ';charset=utf8mb4');
    $db->exec('CREATE TEMPORARY TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(9) NOT NULL, ok BOOL, data BLOB, price DECIMAL(4,2), ratio FLOAT)');
    $s = $db->prepare('INSERT INTO t VALUES (NULL, :name, :ok, :data, :price, 0.1)');
    $s->bindParam('name', $name);
    $s->bindValue('ok', true, PDO::PARAM_BOOL);
    $s->bindValue(':data', fopen('data:,a%00%27', 'r'), PDO::PARAM_LOB);
    $s->bindValue('price', '3', PDO::PARAM_INT);
    $name = "é'\\";
    show(
        fn() => [$s->execute(), $s->rowCount(), $db->lastInsertId(), $s->columnCount(), $s->fetchAll()],
        fn() => run($db, 'SELECT * FROM t'),
        fn() => $db->lastInsertId(),
        fn() => run($db, "SELECT ?, '?', \"\\\" ?\", 1 /* ? */ -- ?", ["' OR 1"]),
        fn() => run($db, 'SELECT ?, ?', [1]),
        fn() => run($db, 'SELECT :a', ['b' => 1]),
        fn() => run($db, 'SELECT :a, :b', [1, 2]),
        fn() => run($db, 'SELECT ?, :a', [1, 2]),
        fn() => run($db, 'SELECT ?'),
        fn() => run($db, 'SELECT ?', []),
        fn() => run($db, 'SELECT 1', [1]),
        fn() => run($db, 'SELECT ?', [1, 2]),
        fn() => run($db, "INSERT INTO t (id, name) VALUES (1, '')"),
        fn() => array_map($db->query('SELECT * FROM t')->getColumnMeta(...), [0, 1, 3, 4]),
        fn() => [$db->beginTransaction(), $db->inTransaction(), $db->exec('DELETE FROM t'), $db->rollBack(), $db->query('SELECT * FROM t')->rowCount()]
    );
    $db->exec('CREATE OR REPLACE PROCEDURE pair(n INT) BEGIN SELECT n; SELECT n + 1, "b"; END');
    $s = $db->prepare('CALL pair(?)');
    $s->execute([4]);
    do {
        show(fn() => $s->fetchAll(PDO::FETCH_NUM));
    } while ($s->nextRowset());
    show(fn() => [$s->execute([5]), $s->closeCursor(), run($db, 'SELECT 1')]);
    $db->setAttribute(1000, false); // unbuffered
    $s = $db->query('SELECT 1 UNION SELECT 2');
    show(fn() => $s->fetchColumn(), fn() => $db->exec('DO 1'), fn() => [$s->fetchAll(PDO::FETCH_COLUMN), $db->exec('DO 1')]);
    $db->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
    $db->setAttribute(PDO::ATTR_FETCH_TABLE_NAMES, true);
    show(fn() => $db->query('SELECT id, ratio FROM t')->fetchAll(PDO::FETCH_ASSOC));
}
echo "-- the rest\n";
$db = connect_pdo([1002 => 'SET @a = 7', PDO::ATTR_AUTOCOMMIT => false]);
$s = $db->prepare('SELECT :a, :a, :b');
$s->bindValue('a', "x'");
$s->bindValue('b', -3, PDO::PARAM_INT);
$s->execute();
$s->debugDumpParams();
show(
    fn() => run($db, 'SELECT @a, @@autocommit'),
    fn() => [$db->quote("a'\0"), $db->quote('a', PDO::PARAM_STR | PDO::PARAM_STR_NATL)],
    fn() => $db->exec('DO 1; SELECT 1; SELECT nothing'),
    fn() => [($s = $db->query('DO 1; SELECT 2'))->nextRowset(), $s->fetchColumn(), $s->nextRowset()],
    fn() => connect_pdo([1013 => false])->exec('DO 1; DO 2'),
    fn() => connect_pdo([], ';charset=nonsense'),
    fn() => connect_pdo([], ';dbname=missing')
);
--EXPECT--
-- emulated
[true,1,"1",0,[]]
[[1,"é'\\",1,"a\u0000'","3.00",0.1]]
"0"
[["' OR 1","?","\" ?",1]]
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException(42000): SQLSTATE[42000]: Syntax error or access violation: 1064 You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near '?' at line 1
PDOException(42000): SQLSTATE[42000]: Syntax error or access violation: 1064 You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near '?' at line 1
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException(23000): SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry '1' for key 'PRIMARY'
[{"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"t","name":"id","len":11,"precision":0},{"native_type":"VAR_STRING","pdo_type":2,"flags":["not_null"],"table":"t","name":"name","len":36,"precision":0},{"native_type":"BLOB","pdo_type":2,"flags":["blob"],"table":"t","name":"data","len":65535,"precision":0},{"native_type":"NEWDECIMAL","pdo_type":2,"flags":[],"table":"t","name":"price","len":6,"precision":2}]
[true,true,1,true,1]
[[4]]
[[5,"b"]]
[]
[true,true,[[1]]]
1
PDOException(HY000): SQLSTATE[HY000]: General error: 2014 Cannot execute queries while other unbuffered queries are active.  Consider using PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against mysql, you may enable query buffering by setting the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY attribute.
[[2],0]
[{"t.id":"1","t.ratio":"0.1"}]
-- native
[true,1,"1",0,[]]
[[1,"é'\\",1,"a\u0000'","3.00",0.1]]
"0"
[["' OR 1","?","\" ?",1]]
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
[["1","2"]]
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number
PDOException(HY093): SQLSTATE[HY093]: Invalid parameter number
PDOException(23000): SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry '1' for key 'PRIMARY'
[{"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"t","name":"id","len":11,"precision":0},{"native_type":"VAR_STRING","pdo_type":2,"flags":["not_null"],"table":"t","name":"name","len":36,"precision":0},{"native_type":"BLOB","pdo_type":2,"flags":["blob"],"table":"t","name":"data","len":65535,"precision":0},{"native_type":"NEWDECIMAL","pdo_type":2,"flags":[],"table":"t","name":"price","len":6,"precision":2}]
[true,true,1,true,1]
[[4]]
[[5,"b"]]
[]
[true,true,[[1]]]
1
PDOException(HY000): SQLSTATE[HY000]: General error: 2014 Cannot execute queries while other unbuffered queries are active.  Consider using PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against mysql, you may enable query buffering by setting the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY attribute.
[[2],0]
[{"t.id":"1","t.ratio":"0.1"}]
-- the rest
SQL: [17] SELECT :a, :a, :b
Sent SQL: [23] SELECT 'x\'', 'x\'', -3
Params:  2
Key: Name: [2] :a
paramno=-1
name=[2] ":a"
is_param=1
param_type=2
Key: Name: [2] :b
paramno=-1
name=[2] ":b"
is_param=1
param_type=1
[[7,0]]
["'a\\'\\0'","N'a'"]
PDOException(42S22): SQLSTATE[42S22]: Column not found: 1054 Unknown column 'nothing' in 'SELECT'
[true,2,false]
PDOException(42000): SQLSTATE[42000]: Syntax error or access violation: 1064 You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near 'DO 2' at line 1
PDOException(2019): SQLSTATE[HY000] [2019] Unknown character set
PDOException(1049): SQLSTATE[HY000] [1049] Unknown database 'missing'
