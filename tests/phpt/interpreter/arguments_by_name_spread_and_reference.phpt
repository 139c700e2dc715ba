--TEST--
Named, spread, extra and by-reference arguments
--FILE--
<?php
function f($a, $b = 'b', &$c = null, ...$rest) { $c = 'set'; echo json_encode([$a, $b, $rest, func_get_args()]), "\n"; }
function two($a, $b) {}
f(1, c: $x);
var_dump($x);
$list = [1, 2, 3, 4];
f(...$list, ...['extra' => 5]);
echo json_encode($list), "\n";
foreach ([fn() => f(1, a: 2), fn() => two(b: 1), fn() => two(1, 2, z: 3), fn() => f(...['a' => 1], ...[2]),
          fn() => f(1, 2, 3), fn() => f(...1)] as $call) {
    try { $call(); } catch (Error $e) { echo get_class($e), ': ', $e->getMessage(), "\n"; }
}
--EXPECT--
[1,"b",[],[1,"b","set"]]
string(3) "set"
[1,2,{"0":4,"extra":5},[1,2,"set",4]]
[1,2,"set",4]
Error: Named parameter $a overwrites previous argument
ArgumentCountError: two(): Argument #1 ($a) not passed
Error: Unknown named parameter $z
[1,2,[],[1,2]]
Error: f(): Argument #3 ($c) could not be passed by reference
TypeError: Only arrays and Traversables can be unpacked, int given
