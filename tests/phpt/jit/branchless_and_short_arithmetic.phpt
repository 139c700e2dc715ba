--TEST--
Selections, remainders and cut quotients stay right when their operands leave the usual range
--FILE--
<?php
function run(array $pairs, callable $f) {
    for ($i = 0; $i < 1500; $i++) $f($i % 23, 12 + $i % 5);
    echo json_encode(array_map(function ($pair) use ($f) {
        try { return var_export($f(...$pair), true); } catch (Error $e) { return $e->getMessage(); }
    }, $pairs)), "\n";
}
$edges = [[7, 2], [-7, 2], [7, -2], [0, -5], [5, 0], [PHP_INT_MAX, 3], [PHP_INT_MAX, 2], [PHP_INT_MIN, PHP_INT_MAX],
    [PHP_INT_MIN, 7], [2 ** 53 + 3, 2], [100, 7], [14, 7]];
foreach ($edges as $edge) {
    run([$edge], eval('return fn ($a, $b) => [$a % $b, $a % 8, $a % 2 === 0];'));
    run([$edge], eval('return fn ($a, $b) => [(int) ($a / $b), intval($a / 4), floor($a / $b), ceil($a / $b)];'));
    run([$edge], eval('return function ($a, $b) { if ($b & 1) $a++; return $b & 2 ? $a * 3 : intdiv($a, 2); };'));
}
--EXPECT--
["array (\n  0 => 1,\n  1 => 7,\n  2 => false,\n)"]
["array (\n  0 => 3,\n  1 => 1,\n  2 => 3.0,\n  3 => 4.0,\n)"]
["21"]
["array (\n  0 => -1,\n  1 => -7,\n  2 => false,\n)"]
["array (\n  0 => -3,\n  1 => -1,\n  2 => -4.0,\n  3 => -3.0,\n)"]
["-21"]
["array (\n  0 => 1,\n  1 => 7,\n  2 => false,\n)"]
["array (\n  0 => -3,\n  1 => 1,\n  2 => -4.0,\n  3 => -3.0,\n)"]
["21"]
["array (\n  0 => 0,\n  1 => 0,\n  2 => true,\n)"]
["array (\n  0 => 0,\n  1 => 0,\n  2 => 0.0,\n  3 => 0.0,\n)"]
["3"]
["Modulo by zero"]
["Division by zero"]
["2"]
["array (\n  0 => 1,\n  1 => 7,\n  2 => false,\n)"]
["array (\n  0 => 3074457345618258432,\n  1 => 2305843009213693952,\n  2 => 3.0744573456182584E+18,\n  3 => 3.0744573456182584E+18,\n)"]
["2.7670116110564327E+19"]
["array (\n  0 => 1,\n  1 => 7,\n  2 => false,\n)"]
["array (\n  0 => 4611686018427387904,\n  1 => 2305843009213693952,\n  2 => 4.611686018427388E+18,\n  3 => 4.611686018427388E+18,\n)"]
["2.7670116110564327E+19"]
["array (\n  0 => -1,\n  1 => 0,\n  2 => true,\n)"]
["array (\n  0 => -1,\n  1 => -2305843009213693952,\n  2 => -1.0,\n  3 => -1.0,\n)"]
["-2.7670116110564327E+19"]
["array (\n  0 => -1,\n  1 => 0,\n  2 => true,\n)"]
["array (\n  0 => -1317624576693539328,\n  1 => -2305843009213693952,\n  2 => -1.3176245766935393E+18,\n  3 => -1.3176245766935393E+18,\n)"]
["-2.7670116110564327E+19"]
["array (\n  0 => 1,\n  1 => 3,\n  2 => false,\n)"]
["array (\n  0 => 4503599627370498,\n  1 => 2251799813685249,\n  2 => 4503599627370498.0,\n  3 => 4503599627370498.0,\n)"]
["27021597764222985"]
["array (\n  0 => 2,\n  1 => 4,\n  2 => true,\n)"]
["array (\n  0 => 14,\n  1 => 25,\n  2 => 14.0,\n  3 => 15.0,\n)"]
["303"]
["array (\n  0 => 0,\n  1 => 6,\n  2 => true,\n)"]
["array (\n  0 => 2,\n  1 => 3,\n  2 => 2.0,\n  3 => 2.0,\n)"]
["45"]
