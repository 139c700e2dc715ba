--TEST--
A typed variadic parameter in a function that reaches its variables by name
--FILE--
<?php
function total(float $first, int ...$rest) { return array_sum(compact('rest')['rest']) + $first; }
for ($i = $sum = 0; $i < 400; $i++)
    $sum += total($i, $i, $i % 100 ? 1 : '2');
var_dump($sum);
--EXPECT--
float(160004)
