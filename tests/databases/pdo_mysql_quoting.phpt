--TEST--
Emulated parameters stay text in each SQL mode and character set
--FILE--
<?php
require __DIR__ . '/mysql.inc';
require __DIR__ . '/quoting.inc';
$db = connect_pdo();
count_changed($db, "SELECT ? AS `?`, '\\' ?' # ?", [...PIECES, "\0", 'é']);
$db->exec("SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
count_changed($db, "SELECT CONCAT(LEFT('\\', 0), ?), ' ?'", [...PIECES, "\0", 'é']);
count_changed(connect_pdo([], ';charset=gbk'), 'SELECT ?', [...PIECES, "\xbf\x5c"]);
$db = connect_pdo();
$db->exec('SET NAMES gbk');
count_changed($db, 'SELECT ?', [...PIECES, "\xbf\x5c"]);
--EXPECT--
0
0
0
0
