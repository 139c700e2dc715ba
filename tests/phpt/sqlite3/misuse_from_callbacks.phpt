--TEST--
A callback cannot pull its statement from under SQLite, and its fatal error leaves the database usable
--FILE--
<?php
require __DIR__ . '/../pdo_sqlite/show.inc';
$db = new SQLite3(':memory:');
$db->createFunction('run', function () use (&$action) { return $action(); });
$s = $db->prepare('SELECT run()');
foreach ([$db->close(...), $s->close(...), $s->reset(...), $s->execute(...)] as $action) {
    show($s->execute(...));
}
$pdo = PDO::connect('sqlite::memory:');
$pdo->createFunction('run', function () use (&$action) { return $action(); });
$statement = $pdo->prepare('SELECT run()');
foreach ([$statement->execute(...), $statement->closeCursor(...), fn() => $pdo->__construct('sqlite::memory:')] as $action) {
    show($statement->execute(...));
}
register_shutdown_function(fn() => show(fn() => $db->querySingle('SELECT 5'), $db->close(...)));
$action = fn() => eval('function strlen() {}');
$s->execute();
--EXPECTF--
Error(0): Cannot close SQLite3 database while inside a callback
Error(0): A statement cannot be used by a callback that it is running
Error(0): A statement cannot be used by a callback that it is running
Error(0): A statement cannot be used by a callback that it is running
Error(0): A statement cannot be used by a callback that it is running
Error(0): A statement cannot be used by a callback that it is running
true
%AFatal error: Cannot redeclare function strlen()%A
5
true
