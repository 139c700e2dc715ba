--TEST--
The names of databases start from the request's directory, and stay within open_basedir
--FILE--
<?php
require __DIR__ . '/../pdo_sqlite/show.inc';
$top = sys_get_temp_dir() . '/kiln-sqlite-' . getmypid();
mkdir("$top/open", recursive: true);
chdir("$top/open");
$db = new SQLite3('a');
$db->enableExceptions(true);
$db->exec("CREATE TABLE t (n); ATTACH 'b' AS b; CREATE TABLE b.t (n); VACUUM INTO 'c'");
(new PDO('sqlite:file:d?mode=rwc'))->exec('CREATE TABLE t (n)');
show(fn() => glob('*'));
array_map(unlink(...), glob('*'));
$db = new PDO('sqlite::memory:');
ini_set('open_basedir', "$top/open");
show(fn() => $db->exec("ATTACH '../e' AS e"), fn() => $db->exec("VACUUM INTO '../' || 'e'"), fn() => new PDO('sqlite:../e'));
echo exec('rmdir ' . escapeshellarg("$top/open") . ' ' . escapeshellarg($top) . ' && echo empty');
--EXPECT--
["a","b","c","d"]
PDOException(HY000): SQLSTATE[HY000]: General error: 23 not authorized
PDOException(HY000): SQLSTATE[HY000]: General error: 23 authorization denied
PDOException(0): open_basedir prohibits opening ../e
empty
