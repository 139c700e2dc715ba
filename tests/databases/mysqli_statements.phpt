--TEST--
mysqli: prepared statements
--FILE--
<?php
require __DIR__ . '/mysql.inc';
$db = connect();
$db->query('CREATE TEMPORARY TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20), price DECIMAL(5,2), ratio FLOAT, exact DOUBLE, bits BIT(10), big BIGINT UNSIGNED, padded INT(4) ZEROFILL, year YEAR, at DATETIME(3), span TIME, day DATE, data LONGBLOB)');
$s = $db->prepare("INSERT INTO t VALUES (NULL, ?, ?, ?, 1e100, 513, ?, 7, 2020, '2020-01-02 03:04:05.6', '-100:00:01', '2020-01-02', ?)");
show(fn() => [$s->param_count, $s->field_count], fn() => $s->execute(), fn() => $s->bind_param('s', $a, $b), fn() => $s->execute([1]));
$s->bind_param('sddib', $name, $price, $ratio, $big, $data);
[$name, $price, $ratio, $big] = ["O'x", '1.5', 0.1, '18446744073709551615'];
$s->send_long_data(4, 'ab');
$s->send_long_data(4, "\0c");
show(fn() => [$s->execute(), $s->insert_id, $s->affected_rows, $db->insert_id, $db->affected_rows, $price]);
show(fn() => [$s->execute([null, 2, 3, 4, str_repeat('x', 70000)]), $s->get_result()]);
show(
    fn() => $db->execute_query('SELECT * FROM t WHERE id = ?', [1])->fetch_assoc(),
    fn() => $db->execute_query('SELECT data, id FROM t WHERE id = 2')->fetch_row() === [str_repeat('x', 70000), 2],
    fn() => $db->execute_query('SELECT ?, ?, NULL, 1.5e0', ['a', 5])->fetch_row(),
    fn() => [$db->execute_query('UPDATE t SET year = ?', [2021]), $db->affected_rows],
    fn() => $db->execute_query('INSERT INTO t (id) VALUES (?)', [1]),
    fn() => $db->errno,
    fn() => $db->prepare('SELECT nothing')
);
$s = $db->prepare('SELECT id, name FROM t ORDER BY id');
show(fn() => $s->fetch(), fn() => $s->bind_result($id), fn() => array_column($s->result_metadata()->fetch_fields(), 'name'));
$s->bind_result($id, $name);
$s->execute();
show(fn() => $db->query('DO 1'));
while ($s->fetch()) {
    show(fn() => [$id, $name]);
}
show(fn() => [$s->execute(), $s->store_result(), $s->num_rows, $s->affected_rows, $db->query('DO 1'), $s->data_seek(1), $s->fetch(), $s->fetch()], fn() => $s->get_result());
echo "-- a statement that is dropped leaves another's rows alone\n";
$other = $db->prepare('SELECT 1');
$s->execute();
unset($other);
show(fn() => $s->get_result()->fetch_all());
echo "-- cursors\n";
$s->attr_set(MYSQLI_STMT_ATTR_CURSOR_TYPE, MYSQLI_CURSOR_TYPE_READ_ONLY);
show(fn() => [$s->execute(), $s->fetch(), $db->query('DO 1'), $s->fetch(), $s->fetch(), $s->execute(), $s->fetch(), $s->execute(), $s->get_result()->num_rows, $s->reset()]);
echo "-- what a statement leaves behind\n";
show(
    fn() => [$db->execute_query('UPDATE t SET year = 2022'), $db->info],
    fn() => [$db->execute_query('SELECT CAST("x" AS INT)')->num_rows, $db->warning_count],
    fn() => $db->execute_query('SELECT IF(seq < 3, seq, (SELECT 1 UNION SELECT 2)) FROM seq_1_to_5'),
    fn() => $db->query('CREATE OR REPLACE PROCEDURE four(OUT n INT) SET n = 4'),
    fn() => [($call = $db->prepare('CALL four(?)'))->execute([1]), $call->get_result(), $db->query('DO 1')]
);
echo "-- procedures\n";
$db->query('CREATE OR REPLACE PROCEDURE pair(n INT) BEGIN SELECT n; SELECT n + 1, "b"; END');
$s = $db->prepare('CALL pair(?)');
$s->execute([4]);
do {
    show(fn() => [($r = $s->get_result()) ? $r->fetch_all() : $r, $s->more_results()]);
} while ($s->next_result());
show(fn() => [$s->execute([5]), $s->execute([6]), $s->get_result()->fetch_all(), $s->close(), $db->query('DO 1')], fn() => $s->execute(), fn() => $db->stmt_init()->execute());
--EXPECT--
[5,0]
mysqli_sql_exception(2031): No data supplied for parameters in prepared statement
ArgumentCountError(0): The number of elements in the type definition string must match the number of bind variables
ValueError(0): mysqli_stmt::execute(): Argument #1 ($params) must consist of exactly 5 elements, 1 present
[true,1,1,1,1,"1.5"]
[true,false]
{"id":1,"name":"O'x","price":"1.50","ratio":0.1,"exact":1.0e+100,"bits":513,"big":"18446744073709551615","padded":"0007","year":"2020","at":"2020-01-02 03:04:05.600","span":"-100:00:01","day":"2020-01-02","data":"ab\u0000c"}
true
["a","5",null,1.5]
[true,2]
mysqli_sql_exception(1062): Duplicate entry '1' for key 'PRIMARY'
1062
mysqli_sql_exception(1054): Unknown column 'nothing' in 'SELECT'
mysqli_sql_exception(2014): Commands out of sync; you can't run this command now
ArgumentCountError(0): Number of bind variables doesn't match number of fields in prepared statement
["id","name"]
mysqli_sql_exception(2014): Commands out of sync; you can't run this command now
[1,"O'x"]
[2,null]
[true,true,2,2,true,null,true,null]
mysqli_sql_exception(2014): Commands out of sync; you can't run this command now
-- a statement that is dropped leaves another's rows alone
[[1,"O'x"],[2,null]]
-- cursors
[true,true,true,true,null,true,true,true,2,true]
-- what a statement leaves behind
[true,"Rows matched: 2  Changed: 2  Warnings: 0"]
[1,1]
mysqli_sql_exception(1242): Subquery returns more than 1 row
true
[true,false,true]
-- procedures
[[[4]],true]
[[[5,"b"]],true]
[false,false]
[true,true,[[6]],true,true]
Error(0): mysqli_stmt object is already closed
Error(0): mysqli_stmt object is not fully initialized
