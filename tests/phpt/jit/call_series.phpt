--TEST--
Callbacks that loop in compiled code meet gaps, references, new types and throws
--FILE--
<?php
class Noisy {
    function __construct(public $name) {}
    function __destruct() { echo "~$this->name "; }
}
function numbers($odd) {
    $list = range(1, 70);
    $list[40] = $odd;
    return $list;
}
function show($label, $value) { echo $label, ' ', count((array) $value), ' ', crc32(json_encode($value)), "\n"; }

$shared = 5;
foreach ([41, 41, 41, 2.5, '7', PHP_INT_MAX, null] as $odd) {
    $list = numbers($odd);
    $gapped = $list;
    unset($gapped[0], $gapped[31], $gapped[32], $gapped[68]);
    $referring = $list;
    $referring[33] = &$shared;
    foreach ([$list, $gapped, $referring, ['a' => 1, 'b' => $odd, 'c' => 3]] as $array) {
        show('map', [
            array_map(fn ($x) => $x * 2, $array),
            array_map(fn ($x) => ["v$x"], $array),
            array_map(fn ($x, $y) => $x - $y, $array, array_reverse($array)),
            array_filter($array, fn ($x) => $x > 20),
            array_filter($array, fn ($x) => $x > 20 ? "$x" : ($x > 10 ? 1 : [])),
            array_reduce($array, fn ($sum, $x) => $sum + $x, 0),
            array_reduce($array, function ($all, $x) { $all[] = $x; return $all; }, []),
        ]);
    }
}

echo "-- an element is not changed through its parameter\n";
$rows = [[1], [2], [3], [4]];
for ($i = 0; $i < 3; $i++) $longer = array_map(function ($row) { $row[] = 0; return $row; }, $rows);
echo json_encode([$rows, $longer]), "\n";

echo "-- verdicts and carries go one at a time\n";
for ($i = 0; $i < 2; $i++) {
    array_filter([1, 2, 3], function ($x) { echo "f$x "; return new Noisy($x); });
    array_reduce([1, 2, 3], function ($old, $x) { echo "r$x "; return new Noisy($x); });
    echo ".\n";
}

echo "-- a throw in the middle\n";
$make = fn ($x) => $x == 4 ? throw new Exception : new Noisy($x);
foreach ([[1, 2, 3], [1, 2, 3, 4, 5], [1, 2, 3, 4, 5]] as $list) {
    foreach (['array_map', 'array_reduce'] as $builtin) {
        try {
            $builtin == 'array_map' ? array_map($make, $list) : array_reduce($list, fn ($old, $x) => $make($x));
        } catch (Exception $e) {
            echo json_encode(array_map(fn ($call) => $call['line'] ?? 'builtin', $e->getTrace())), ' ';
            unset($e);
        }
        echo ".\n";
    }
}
?>
--EXPECT--
map 7 1564651556
map 7 3043602099
map 7 3336333054
map 7 3778828244
map 7 1564651556
map 7 3043602099
map 7 3336333054
map 7 3778828244
map 7 1564651556
map 7 3043602099
map 7 3336333054
map 7 3778828244
map 7 1523396902
map 7 4176000574
map 7 2842057347
map 7 1028294037
map 7 2669625552
map 7 2546442893
map 7 1951682180
map 7 971748838
map 7 3924809330
map 7 3748942637
map 7 3367384975
map 7 3756421506
map 7 3818605748
map 7 2877014921
map 7 1911962107
map 7 222160813
-- an element is not changed through its parameter
[[[1],[2],[3],[4]],[[1,0],[2,0],[3,0],[4,0]]]
-- verdicts and carries go one at a time
f1 ~1 f2 ~2 f3 ~3 r1 r2 ~1 r3 ~2 ~3 .
f1 ~1 f2 ~2 f3 ~3 r1 r2 ~1 r3 ~2 ~3 .
-- a throw in the middle
~1 ~2 ~3 .
~1 ~2 ~3 .
~1 ~2 ~3 ["builtin",50] .
~1 ~2 [50,"builtin",50] ~3 .
~1 ~2 ~3 ["builtin",50] .
~1 ~2 [50,"builtin",50] ~3 .
