--TEST--
A reference obeys every typed property that holds it, until they let go
--FILE--
<?php
class Box { public int $int = 1; public ?int $nullable = null; public int|string $either = 0; }
function attempt(callable $action) { try { $action(); } catch (Error $e) { echo $e->getMessage(), "\n"; } }
$box = new Box;
$ref = &$box->int;
$box->nullable = &$ref;
$ref = '12';
var_dump($ref);
attempt(function () use (&$ref) { $ref = null; });
$box->either = &$ref;
attempt(function () use (&$ref) { $ref = '7'; });
attempt(function () use (&$ref) { $ref = PHP_INT_MAX; $ref++; });
unset($box);
$ref = 'free';
var_dump($ref);
--EXPECT--
int(12)
Cannot assign null to reference held by property Box::$int of type int
Cannot assign string to reference held by property Box::$int of type int and property Box::$either of type string|int, as this would result in an inconsistent type conversion
Cannot increment a reference held by property Box::$int of type int past its maximal value
string(4) "free"
