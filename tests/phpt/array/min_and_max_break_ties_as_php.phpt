--TEST--
min and max on ties and on values without an order
--FILE--
<?php
$values = [1, 1.0, '1', NAN, 'a', ['x' => 1], ['y' => 1]];
$show = fn($v) => is_array($v) ? key($v) : var_export($v, true);
foreach ($values as $a) {
    foreach ($values as $b)
        echo implode(' ', array_map($show, [min($a, $b), max($a, $b), min([$a, $b]), max([$a, $b]), min($a, $a, $b), max($a, $a, $b)])), "\n";
}
--EXPECT--
1 1 1 1 1 1
1.0 1 1 1 1 1
'1' 1 1 1 1 1
NAN NAN NAN 1 1 1
1 'a' 1 'a' 1 'a'
1 x 1 x 1 x
1 y 1 y 1 y
1 1.0 1.0 1.0 1.0 1.0
1.0 1.0 1.0 1.0 1.0 1.0
'1' 1.0 1.0 1.0 1.0 1.0
NAN NAN NAN 1.0 1.0 1.0
1.0 'a' 1.0 'a' 1.0 'a'
1.0 x 1.0 x 1.0 x
1.0 y 1.0 y 1.0 y
1 '1' '1' '1' '1' '1'
1.0 '1' '1' '1' '1' '1'
'1' '1' '1' '1' '1' '1'
NAN '1' NAN '1' '1' NAN
'1' 'a' '1' 'a' '1' 'a'
'1' x '1' x '1' x
'1' y '1' y '1' y
1 1 1 NAN NAN NAN
1.0 1.0 1.0 NAN NAN NAN
'1' NAN '1' NAN NAN '1'
NAN NAN NAN NAN NAN NAN
'a' NAN 'a' NAN NAN 'a'
NAN x NAN x NAN x
NAN y NAN y NAN y
1 'a' 1 'a' 1 'a'
1.0 'a' 1.0 'a' 1.0 'a'
'1' 'a' '1' 'a' '1' 'a'
NAN 'a' NAN 'a' 'a' NAN
'a' 'a' 'a' 'a' 'a' 'a'
'a' x 'a' x 'a' x
'a' y 'a' y 'a' y
1 x 1 x 1 x
1.0 x 1.0 x 1.0 x
'1' x '1' x '1' x
NAN x NAN x NAN x
'a' x 'a' x 'a' x
x x x x x x
y x y x x y
1 y 1 y 1 y
1.0 y 1.0 y 1.0 y
'1' y '1' y '1' y
NAN y NAN y NAN y
'a' y 'a' y 'a' y
x y x y y x
y y y y y y
