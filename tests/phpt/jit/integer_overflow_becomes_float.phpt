--TEST--
Overflow, division, NaN and negative zero in hot arithmetic
--FILE--
<?php
function mix($a, $b) { return [$a + $b, $a - $b, $a * $b, $a / $b, $a <=> $b, $a < $b, !($a >= $b), -$a]; }
function step($n) { $n++; return $n; }
for ($i = 1; $i < 2000; $i++) { mix($i * 2, 2); step($i); }
foreach ([[PHP_INT_MAX, 2], [PHP_INT_MIN, -1], [7, 2], [0.0, -1], [NAN, 1.0]] as [$a, $b]) {
    echo implode(' ', array_map(fn ($v) => var_export($v, true), mix($a, $b))), "\n";
}
var_dump(step(PHP_INT_MAX));
try { mix(1, 0); } catch (DivisionByZeroError $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
9.223372036854776E+18 9223372036854775805 1.8446744073709552E+19 4.611686018427388E+18 1 false false -9223372036854775807
-9.223372036854776E+18 -9223372036854775807 9.223372036854776E+18 9.223372036854776E+18 -1 true true 9.223372036854776E+18
9 5 14 3.5 1 false false -7
-1.0 1.0 -0.0 -0.0 1 false false -0.0
NAN NAN NAN NAN 1 false true NAN
float(9.223372036854776E+18)
Division by zero
