--TEST--
Emulated parameters stay text with either kind of string, and a negative number starts no comment
--FILE--
<?php
require __DIR__ . '/pgsql.inc';
require __DIR__ . '/quoting.inc';
$db = connect([PDO::ATTR_EMULATE_PREPARES => true]);
count_changed($db, "SELECT /* /* */ ? */ left('\\', 0) || ?", [...PIECES, 'é']);
$db->exec('SET standard_conforming_strings = off');
count_changed($db, "SELECT left('\\' ?', 0) || ?", [...PIECES, 'é']);
$statement = $db->prepare('SELECT 1-?');
$statement->bindValue(1, -2, PDO::PARAM_INT);
show(fn() => [$statement->execute(), $statement->fetchColumn()], fn() => @$db->prepare('SELECT ?')->execute(["\xc3'"]));
--EXPECTF--
0
0
[true,3]
PDOException(22021): SQLSTATE[22021]: Character not in repertoire: %s
