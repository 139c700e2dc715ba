--TEST--
zend.max_allowed_stack_size bounds recursion through builtins only
--INI--
zend.max_allowed_stack_size=512K
--FILE--
<?php
function plain($depth) { return $depth ? plain($depth - 1) + 1 : count(array_map(null, [1])); }
function native() { $GLOBALS['depth']++; array_map(fn () => native(), [1]); }
$depth = 0;
try { native(); } catch (Error $error) { echo substr($error->getMessage(), 0, 23), "\n"; }
var_dump($depth < 10000, plain(20000));
--EXPECT--
Maximum call stack size
bool(true)
int(20001)
