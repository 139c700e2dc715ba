--TEST--
What would warn or throw is left to run time
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
echo "start\n";
foreach ([fn() => 1 % 0, fn() => 1 << -1, fn() => '3 apples' + 1, fn() => 'x' * 2, fn() => 1.5 | 1, fn() => [1][2], fn() => [] . '', fn() => [1.5 => 1]] as $f) {
    try { echo json_encode($f()), "\n"; } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
start
Modulo by zero
Bit shift by negative number
A non-numeric value encountered
4
Unsupported operand types: string * int
Implicit conversion from float 1.5 to int loses precision
1
Undefined array key 2
null
Array to string conversion
"Array"
Implicit conversion from float 1.5 to int loses precision
{"1":1}
