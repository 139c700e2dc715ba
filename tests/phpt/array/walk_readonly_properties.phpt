--TEST--
array_walk visits readonly properties
--FILE--
<?php
class Money
{
    public function __construct(public readonly int $amount, public readonly array $tags, private string $unit = 'EUR') {}
}
$money = new Money(3, ['a', 'b']);
$show = function ($value, $key) {
    echo json_encode($key), ' ', json_encode($value), "\n";
};
array_walk($money, $show);
array_walk_recursive($money, $show);
array_walk($money, function (&$v) { if (is_int($v)) $v++; });
echo $money->amount, "\n";
--EXPECT--
"amount" 3
"tags" ["a","b"]
"\u0000Money\u0000unit" "EUR"
"amount" 3
0 "a"
1 "b"
"\u0000Money\u0000unit" "EUR"
4
