--TEST--
A builtin that is called directly still checks the type behind a reference
--FILE--
<?php
function last($list) { return array_pop($list); }
for ($i = 0; $i < 300; $i++) last([1, $i]);
try { last(null); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
array_pop(): Argument #1 ($array) must be of type array, null given
