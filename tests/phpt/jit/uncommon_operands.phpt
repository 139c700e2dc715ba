--TEST--
Compiled code agrees with the interpreter on mixed references, names, odd keys and loose comparisons
--FILE--
<?php
class Base { static $count = 0; static int $typed = 0; public $list = []; public int $number = 0;
    static function bump() { static::$typed++; return ++static::$count; }
    function same($other) { return $other instanceof static; } }
class Left extends Base { static $count = 100; }
class Right extends Base {}
function point(int $x = 1, int $y = 2, int $z = 3) { return func_num_args() . ":$x,$y,$z"; }
function total(int|float ...$numbers) { return array_sum($numbers); }
function bump(&$counter = null) { $counter += 2; $counter = $counter * 2; return $counter; }
function round_of(int $i): string {
    $out = [];
    $object = $i % 2 ? new Left : new Right;
    if ($i % 3 == 0) { end($object->list); $alias = &$object->number; }
    $object->list[] = $i % 4;
    $object->number += 3;
    try { $object->number = $i % 5 ? '7' : 'seven'; } catch (TypeError $error) { $out[] = 'refused'; }
    $out[] = json_encode($object) . $object::bump() % 2 . +$object->same(new Left);
    $name = ['Left', 'Base', 'Missing', '\\right'][$i % 4];
    $out[] = $object instanceof $name;
    $out[] = point(z: $i % 3) . point(7, z: 9, y: 8);
    try { $out[] = point(1, x: 2); } catch (Error $error) { $out[] = $error->getMessage(); }
    try { $out[] = total(1, 2.5, [3, '4', 'x'][$i % 3]); } catch (TypeError) { $out[] = 'no number'; }
    $held = 1;
    $out[] = $i % 2 ? bump() : bump($held) . $held;
    $values = [0, 0.0, -0.0, 1, 1.0, PHP_INT_MAX, PHP_INT_MAX - 1, 2.5];
    [$a, $b, $c] = [$values[$i % 8], $values[intdiv($i, 8) % 8], $values[$i % 3]];
    $out[] = var_export([min($a, $b), max($a, $b), min($a, $b, $c), max($a, $b, $c), $a <=> $b], true);
    $loose = [null, '', '0', 'a', [], [0], 0, 7, false, $object][$i % 10];
    $out[] = [$loose == null, $loose != null, $loose == true, $loose != false, (array) $loose === [$loose]];
    $text = ['', '5', 'x', '10', ' 5', 'word'][$i % 6];
    $out[] = [$text >= '5', $text == '5', 'w' < $text, $text[-1] ?? 'none', substr($text, $i % 3 - 1, 1), @$text[9]];
    $flag = [true, false, 1, '1', 'k'][$i % 5];
    $out[] = [[5, 6, 'k' => 7][$flag], [$flag => 1, 1 => 2, ...[3]], [null, true, 4][$i % 3] | 2];
    $short = str_repeat('ab', $i % 9);
    $short .= $i % 7 * 1234567;
    $out[] = $short . $i % 11 . "-$text$short";
    return json_encode($out);
}
for ($pass = 0; $pass < 4; $pass++) {
    for ($all = '', $i = 0; $i < 960; $i++) $all .= round_of($i);
    echo md5($all), "\n";
}
echo round_of(3), "\n";
--EXPECT--
239adf2637132492d220cffa0e5af9b6
239adf2637132492d220cffa0e5af9b6
239adf2637132492d220cffa0e5af9b6
239adf2637132492d220cffa0e5af9b6
["{\"list\":[3],\"number\":7}11",false,"3:1,2,03:7,8,9","Named parameter $x overwrites previous argument",6.5,4,"array (\n  0 => 0,\n  1 => 1,\n  2 => 0,\n  3 => 1,\n  4 => 1,\n)",[false,true,true,true,true],[true,false,false,"0","0",""],[6,{"1":2,"2":3},2],"ababab37037013-10ababab3703701"]
