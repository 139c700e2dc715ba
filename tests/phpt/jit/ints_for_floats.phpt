--TEST--
Where a float is declared, and both ints and floats arrive
--FILE--
<?php
class Cell { public float $value = 0; public static ?float $last = null; }
function half(float $x): float { return $x > 500 ? 7 : $x / 2; }
function all(float ...$xs) { return $xs; }
function run() {
    $cell = new Cell;
    for ($i = 0, $text = ''; $i < 2000; $i++) {
        $mixed = $i < 1900 ? $i / 2 : "$i";
        $cell->value = $mixed;
        Cell::$last = $mixed;
        $text .= serialize([half($mixed), $cell->value, Cell::$last, sqrt($mixed), floor($mixed), atan2($mixed, 1) > 1]);
        $text .= serialize([all($i, 1), all($mixed, 0.5), $mixed]);
    }
    echo md5($text), "\n";
}
run();
--EXPECT--
9b12be1a90f2826966fe0aed674ec065
