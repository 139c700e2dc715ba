--TEST--
Stores that follow one another, many mixed sums, and a readonly reference
--FILE--
<?php
class Holder { public $value = null; }
function twice(Holder $holder) {
    $holder->value = 'first';
    $holder->value = 'second';
    return $holder->value;
}
function and_back(Holder $holder, $text) {
    $holder->value = $text;
    $holder->value = 'b';
    $holder->value = 'c';
    $holder->value = $text;
}
function many_sums($turns) {
    $a = $b = $c = $d = $e = $f = $g = $h = 0;
    for ($i = 0; $i < $turns; $i++) {
        if ($i & 1) $h += $g += $f += $e += $d += $c += $b += $a += 0.5;
    }
    return $a + $b + $c + $d + $e + $f + $g + $h;
}
final class Sealed { public readonly int $number; }
function freed_with_reference() {
    $pair = unserialize('a:2:{i:0;O:6:"Sealed":1:{s:6:"number";i:1;}i:1;R:3;}');
    $sealed = $pair[0];
    $alias = &$pair[1];
    unset($pair);
    $number = $sealed->number;
    $sealed = null;
    return $alias = "was $number";
}
for ($i = 0; $i < 5; $i++) {
    and_back($holder = new Holder, $text = "text$i");
    echo twice(new Holder), " $holder->value $text ", many_sums(4), ' ', freed_with_reference(), "\n";
}
?>
--EXPECT--
second text0 text0 22 was 1
second text1 text1 22 was 1
second text2 text2 22 was 1
second text3 text3 22 was 1
second text4 text4 22 was 1
