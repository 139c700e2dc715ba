--TEST--
mysqli: plain queries, results and report modes
--FILE--
<?php
require __DIR__ . '/mysql.inc';
$db = connect();
$db->query('CREATE TEMPORARY TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20) UNIQUE, price DECIMAL(5,2), ratio FLOAT, bits BIT(10), big BIGINT UNSIGNED, padded INT(4) ZEROFILL, year YEAR)');
class Item { public $id; private $name; function __construct(public $extra = null) { $this->extra .= $this->name; } }
show(
    fn() => [$db->character_set_name(), $db->get_charset()->collation, $db->protocol_version, $db->host_info, $db->affected_rows],
    fn() => $db->query("INSERT INTO t VALUES (NULL, 'a', 1.5, 0.1, 513, 18446744073709551615, 7, 2020), (NULL, 'é', NULL, NULL, NULL, 1, NULL, NULL)"),
    fn() => [$db->insert_id, $db->affected_rows, $db->info, $db->field_count],
    fn() => $db->query('SELECT * FROM t')->fetch_all(MYSQLI_ASSOC),
    fn() => [$db->insert_id, $db->affected_rows, $db->info, $db->field_count],
    fn() => $db->options(MYSQLI_OPT_INT_AND_FLOAT_NATIVE, true),
    fn() => $db->query('SELECT * FROM t')->fetch_row(),
    fn() => $db->query('SELECT id, name, 5 AS `0` FROM t')->fetch_array(),
    fn() => $db->query('SELECT id, name FROM t')->fetch_object('Item', ['x']),
    fn() => $db->query('SELECT id AS n, name FROM t AS u')->fetch_fields(),
    fn() => iterator_to_array($db->query('SELECT name FROM t ORDER BY id')),
    fn() => $db->query("INSERT INTO t (name) VALUES ('a')"),
    fn() => [$db->errno, $db->sqlstate, $db->affected_rows, $db->error_list],
    fn() => $db->query('SELECT 1; SELECT 2'),
    fn() => $db->real_escape_string("a'\"\\\0\n\x1a%"),
    fn() => $db->query("SET sql_mode = 'NO_BACKSLASH_ESCAPES'") ? $db->real_escape_string("a'\\") : 0,
    fn() => $db->query("SET sql_mode = ''") && $db->set_charset('gbk') ? bin2hex($db->real_escape_string("\xbf\x5c'")) : 0,
    fn() => $db->set_charset('nonsense')
);
$db->set_charset('utf8mb4');
$r = $db->query('SELECT name, id FROM t ORDER BY id');
show(
    fn() => [$r->num_rows, $r->field_count, $r->lengths, $r->type, $r->data_seek(1), $r->fetch_column(), $r->fetch_row(), $r->data_seek(2)],
    fn() => $r->fetch_column(2),
    fn() => mysqli_fetch_array($r, 9),
    fn() => [$r->field_seek(1), $r->current_field, $r->fetch_field()->name, $r->fetch_field()],
    fn() => $r->num_rows = 3,
    fn() => [$r->free(), isset($r->num_rows)],
    fn() => $r->fetch_row()
);
echo "-- unbuffered\n";
$r = $db->query('SELECT name FROM t ORDER BY id', MYSQLI_USE_RESULT);
show(fn() => [$r->fetch_row(), $r->lengths], fn() => $db->query('DO 1'), fn() => $r->data_seek(0), fn() => [$r->fetch_all(), $r->num_rows], fn() => $db->query('DO 1'));
echo "-- several statements\n";
$db->multi_query('SELECT 1; DO 1; SELECT 2, 3; SELECT nothing; SELECT 4');
show(function () use ($db) {
    do {
        echo json_encode([($r = $db->store_result()) ? $r->fetch_all() : $r, $db->more_results()]), "\n";
    } while ($db->next_result());
}, fn() => $db->more_results(), fn() => $db->query('DO 1; DO 2'));
echo "-- transactions\n";
show(
    fn() => [$db->begin_transaction(name: 'a*/b'), $db->query('DELETE FROM t WHERE id = 1'), $db->savepoint('s'), $db->release_savepoint('s'), $db->rollback()],
    fn() => $db->query('SELECT COUNT(*) FROM t')->fetch_column(),
    fn() => [$db->autocommit(false), $db->query('SELECT @@autocommit')->fetch_column(), $db->commit(MYSQLI_TRANS_COR_AND_NO_CHAIN), $db->autocommit(true)]
);
echo "-- warnings and reports\n";
$db->query("SELECT CAST('x' AS INT), 1 + 'y'");
$w = $db->get_warnings();
show(fn() => [$w->errno, $w->message, $w->next(), $w->sqlstate, $w->next()]);
mysqli_report(MYSQLI_REPORT_ERROR);
show(fn() => mysqli_query($db, 'SELECT nothing'), fn() => (new mysqli_driver)->report_mode);
mysqli_report(MYSQLI_REPORT_OFF);
show(fn() => $db->select_db('missing'), fn() => mysqli_error($db), fn() => mysqli_connect('127.0.0.1', 'kiln', 'wrong', '', PORT), fn() => mysqli_connect_errno());
mysqli_report(MYSQLI_REPORT_ALL);
show(fn() => $db->query('SELECT * FROM t'));
echo "-- at the same time\n";
mysqli_report(MYSQLI_REPORT_ERROR | MYSQLI_REPORT_STRICT);
$db->query('SELECT 42', MYSQLI_ASYNC);
$read = $error = [$db, connect()];
$reject = [];
show(fn() => [mysqli_poll($read, $error, $reject, 30), count($read), count($error), count($reject), $db->reap_async_query()->fetch_row()]);
--EXPECT--
["utf8mb4","utf8mb4_general_ci",10,"127.0.0.1 via TCP/IP",0]
true
[1,2,"Records: 2  Duplicates: 0  Warnings: 0",0]
[{"id":"1","name":"a","price":"1.50","ratio":"0.1","bits":"513","big":"18446744073709551615","padded":"0007","year":"2020"},{"id":"2","name":"é","price":null,"ratio":null,"bits":null,"big":"1","padded":null,"year":null}]
[0,2,null,8]
true
[1,"a","1.50",0.1,513,"18446744073709551615","0007","2020"]
{"0":5,"id":1,"1":"a","name":"a","2":5}
{"id":1,"extra":"xa"}
[{"name":"n","orgname":"id","table":"u","orgtable":"t","def":"","db":"kiln","catalog":"def","max_length":0,"length":11,"charsetnr":63,"flags":49667,"type":3,"decimals":0},{"name":"name","orgname":"name","table":"u","orgtable":"t","def":"","db":"kiln","catalog":"def","max_length":0,"length":80,"charsetnr":45,"flags":16388,"type":253,"decimals":0}]
[{"name":"a"},{"name":"é"}]
mysqli_sql_exception(1062): Duplicate entry 'a' for key 'name'
[1062,"23000",-1,[{"errno":1062,"sqlstate":"23000","error":"Duplicate entry 'a' for key 'name'"}]]
mysqli_sql_exception(1064): You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near 'SELECT 2' at line 1
"a\\'\\\"\\\\\\0\\n\\Z%"
"a''\\"
"bf5c5c27"
mysqli_sql_exception(2019): Invalid character set was provided
[2,2,null,0,true,"é",null,false]
ValueError(0): mysqli_result::fetch_column(): Argument #1 ($column) must be less than the number of fields for this result set
ValueError(0): mysqli_fetch_array(): Argument #2 ($mode) must be one of MYSQLI_NUM, MYSQLI_ASSOC, or MYSQLI_BOTH
[true,1,"id",false]
Error(0): Cannot write read-only property mysqli_result::$num_rows
[null,false]
Error(0): mysqli_result object is already closed
-- unbuffered
[["a"],[1]]
mysqli_sql_exception(2014): Commands out of sync; you can't run this command now
Error(0): mysqli_result::data_seek() cannot be used in MYSQLI_USE_RESULT mode
[[["é"]],2]
true
-- several statements
[[[1]],true]
[false,true]
[[[2,3]],true]
mysqli_sql_exception(1054): Unknown column 'nothing' in 'SELECT'
false
mysqli_sql_exception(1064): You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near 'DO 2' at line 1
-- transactions
Warning: mysqli::begin_transaction(): Transaction name has been truncated, since it can only contain the A-Z, a-z, 0-9, "\", "-", "_", and "=" characters
[true,true,true,true,true]
2
[true,0,true,true]
-- warnings and reports
[1292,"Truncated incorrect INTEGER value: 'x'",true,"HY000",false]
Warning: mysqli_query(): (42S22/1054): Unknown column 'nothing' in 'SELECT'
false
1
false
"Unknown database 'missing'"
Warning: mysqli_connect(): (HY000/1045): Access denied for user 'kiln'@'127.0.0.1' (using password: YES)
false
1045
mysqli_sql_exception(0): No index used in query/prepared statement SELECT * FROM t
-- at the same time
[1,1,0,1,[42]]
