--TEST--
Writes in a loop skip no copy that another owner needs, and sums in memory stay right under aliases
--FILE--
<?php
class Holder { public $rows; public $sum = 0.0; }
function fill(Holder $a, Holder $b, int $row, int $keepAt) {
    $kept = null;
    for ($i = 0; $i < 8; $i++) {
        $a->rows[$row][$i] += 1.5;
        $b->rows[$i & 1][0] += 0.25;
        if ($i === $keepAt) $kept = $a->rows;
    }
    return $kept;
}
function add(Holder $a, Holder $b) {
    for ($i = 0; $i < 8; $i++) {
        $a->sum += 0.5;
        $b->sum += $a->sum;
    }
}
function spell(string $text, array $stack) {
    $copies = [];
    for ($i = 0; $stack; $i++) {
        $text .= chr(array_pop($stack));
        $text .= $i % 12;
        $text[$i] = '*';
        if ($i % 700 == 5) $copies[$text] = $stack;
    }
    return md5($text . json_encode($copies));
}
$digest = '';
for ($turn = 0; $turn < 600; $turn++) {
    $a = new Holder;
    $a->rows = $model = array_fill(0, 2, array_fill(0, 8, 0.0));
    $b = $turn > 400 && $turn % 3 ? $a : clone $a;
    $kept = fill($a, $b, $turn & 1, $turn > 500 ? $turn % 8 : -1);
    add($a, $b);
    $digest = md5($digest . json_encode([$a, $b, $kept, $model]));
}
echo $digest, "\n", spell('ab', array_map(fn ($i) => 65 + $i % 26, range(1, 3000))), "\n";
--EXPECT--
55eb1b233053d9b629ed4605791049ce
85f16edbc26e1ab96eac182387db5f3c
