--TEST--
A variable passed by reference is checked again after later arguments have run PHP code
--FILE--
<?php
function attempt($call) { try { $call(); } catch (TypeError $e) { echo $e->getMessage(), "\n"; } }
set_error_handler(function () { $GLOBALS['a'] = 1; });
spl_autoload_register(function () {
    $GLOBALS['a'] = 'text';
    class Order { static function of($x, $y) { return 0; } }
});
$a = [2, 1];
attempt(function () use (&$a) { sort($a, null); });
$a = [2, 1];
attempt(function () use (&$a) { array_splice($a, null); });
$a = [2, 1];
attempt(function () use (&$a) { usort($a, 'Order::of'); });
--EXPECT--
sort(): Argument #1 ($array) must be of type array, int given
array_splice(): Argument #1 ($array) must be of type array, int given
usort(): Argument #1 ($array) must be of type array, string given
