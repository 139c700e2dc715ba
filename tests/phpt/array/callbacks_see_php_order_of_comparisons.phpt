--TEST--
Sorts and set functions ask a callback what PHP asks, in its order
--FILE--
<?php
$seed = 1;
function numbers(int $count, int $range): array {
    global $seed;
    for ($list = []; count($list) < $count;) {
        $seed = ($seed * 1103515245 + 12345) % 2147483648;
        $list[] = ($seed >> 8) % $range;
    }
    return $list;
}
$trace = 0;
$compare = function ($a, $b) use (&$trace) {
    $trace = ($trace * 31 + $a * 1000 + $b) % 1000000007;
    return $a <=> $b;
};
foreach ([2, 3, 4, 5, 6, 7, 9, 16, 17, 40, 1100] as $count) {
    for ($round = 0; $round < ($count < 50 ? 20 : 1); $round++) {
        $list = numbers($count, $round % 2 ? 4 : 500);
        usort($list, $compare);
    }
    echo "usort of $count: $trace\n";
}
foreach (['udiff', 'uintersect', 'diff_ukey', 'diff_uassoc', 'udiff_assoc'] as $name) {
    $trace = $kept = 0;
    for ($round = 0; $round < 20; $round++) {
        $make = fn() => array_combine(numbers($round, 12), numbers($round, str_contains($name, 'assoc') ? 2 : 9));
        $kept += count("array_$name"($make(), $make(), $make(), $compare));
    }
    echo "$name: $kept $trace\n";
}
--EXPECT--
usort of 2: 535276447
usort of 3: 707956828
usort of 4: 946792171
usort of 5: 615851397
usort of 6: 213915203
usort of 7: 532630497
usort of 9: 934539816
usort of 16: 871777505
usort of 17: 222242756
usort of 40: 901631105
usort of 1100: 558102345
udiff: 17 318795030
uintersect: 33 18679182
diff_ukey: 21 325392190
diff_uassoc: 60 165723125
udiff_assoc: 59 369285507
