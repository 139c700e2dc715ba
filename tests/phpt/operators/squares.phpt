--TEST--
A square is pow()'s to the last bit, which is not always the product's
--FILE--
<?php
mt_srand(1);
$wrong = 0;
foreach ([0.0, -0.0, 1e-200, -1e200, 5e-324, INF, 1.5, 94906267.0] as $x)
    $wrong += $x ** 2 !== fpow($x, 2);
for ($i = 0; $i < 100000; $i++) {
    $x = (mt_rand() - 1e9) / mt_rand(1, 99999);
    $wrong += $x ** 2 !== fpow($x, 2) || pow($x, 2.0) !== fpow($x, 2);
}
var_dump($wrong);
--EXPECT--
int(0)
