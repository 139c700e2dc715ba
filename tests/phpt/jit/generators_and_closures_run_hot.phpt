--TEST--
Generators resume in the middle of loops, and closures capture by value and by reference
--FILE--
<?php
function numbers($limit) { for ($i = 0; $i < $limit; $i++) for ($j = 0; $j < 2; $j++) $got = yield "k$i" => $i < 900 ? $i + $j : $i / 4; }
function doubled($source) { try { foreach ($source as $key => $value) yield $key => 2 * $value; } finally { echo "closed\n"; } }
$calls = 0;
$offset = 3;
$add = function ($sum, $value) use (&$calls, $offset) { $calls++; return $sum + $value + $offset; };
$sum = 0;
foreach (doubled(numbers(2000)) as $key => $value) {
    $sum = $add($sum, $value, $key);
    if ($key === 'k1500') break;
}
echo "$sum $calls\n";
--EXPECT--
closed
2349453 3001
