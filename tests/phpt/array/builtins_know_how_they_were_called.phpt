--TEST--
min, max and array_key_exists act otherwise when called by name, as in PHP
--FILE--
<?php
namespace Shop;

function extremes($a, $b) {
    [$min, $max] = ['min', 'max'];
    return [min($a, $b), \min($a, $b), $min($a, $b), min(...[$a, $b]), array_map('min', [$a], [$b])[0],
            \call_user_func('min', $a, $b), min(...)($a, $b), max($a, $b), $max($a, $b)];
}
foreach ([[1, 1.0], [1.0, 1], ['1', 1], [NAN, 1], [1, NAN], [null, false], [['x' => 1], ['y' => 1]]] as [$a, $b]) {
    for ($i = 0; $i < 400; $i++)
        $found = extremes($a, $b);
    echo implode(' ', array_map(fn ($v) => is_array($v) ? key($v) : var_export($v, true), $found)), "\n";
}

$name = 'array_key_exists';
foreach ([fn ($key) => \array_key_exists($key, []), fn ($key) => array_key_exists($key, []),
          fn ($key) => \key_exists($key, []), fn ($key) => $name($key, [])] as $asks) {
    try {
        $asks(new \stdClass);
    } catch (\TypeError $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
1.0 1.0 1 1 1 1 1 1 1
1 1 1.0 1.0 1.0 1.0 1.0 1.0 1.0
1 1 '1' '1' '1' '1' '1' '1' '1'
1 1 NAN NAN NAN NAN NAN 1 NAN
NAN NAN 1 1 1 1 1 NAN 1
false false NULL NULL NULL NULL NULL NULL NULL
y y x x x x x x y
Cannot access offset of type stdClass on array
array_key_exists(): Argument #1 ($key) must be a valid array offset type
key_exists(): Argument #1 ($key) must be a valid array offset type
array_key_exists(): Argument #1 ($key) must be a valid array offset type
