--TEST--
A backtrace from a callback goes on past the library, whichever tier called that
--FILE--
<?php
function ask(SQLite3 $db) { return $db->querySingle('SELECT trace()'); }
function outer(SQLite3 $db) { return ask($db); }
$db = new SQLite3(':memory:');
function trace() { return implode(' ', array_column(debug_backtrace(), 'function')); }
$db->createFunction('trace', 'trace');
for ($i = 0, $seen = []; $i < 5; $i++) {
    $seen[outer($db)] = true;
}
echo implode("\n", array_keys($seen));
--EXPECT--
trace querySingle ask outer
