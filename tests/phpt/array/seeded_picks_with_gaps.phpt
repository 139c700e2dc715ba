--TEST--
A seeded array_rand picks the keys that PHP does from arrays with gaps, and can pick any key
--FILE--
<?php
function picks(string $name, array $array) {
    mt_srand(3);
    echo "$name:";
    for ($i = 0; $i < 12; $i++) echo ' ', array_rand($array);
    $randomizer = new Random\Randomizer(new Random\Engine\Xoshiro256StarStar(3));
    echo ' | ', $randomizer->pickArrayKeys($array, 1)[0], ' ', mt_rand(0, 999), "\n";
}
function without(array $array, ...$keys) {
    foreach ($keys as $key) unset($array[$key]);
    return $array;
}
picks('one unset', without(range(0, 9), 3));
picks('most unset', without(range(0, 9), 1, 2, 4, 5, 6, 7));
picks('map', without(array_flip(range('a', 'j')), 'c'));
$list = without(range(0, 9), 9);
$list[] = 1;
picks('appended', $list);
picks('filtered', array_filter(range(0, 9)));
picks('filtered, then unset', without(array_filter(range(0, 19), fn($x) => $x % 5), 2, 11));
picks('long', array_filter(range(0, 2999), fn($x) => $x % 7));
picks('sparse', array_filter(range(0, 39), fn($x) => $x % 3 == 0));
picks('late start', array_filter(range(0, 39), fn($x) => $x > 10));
picks('from one', [1 => 'a', 'b', 'c']);
picks('out of order', [2 => 'a', 1 => 'b', 3 => 'c', 5 => 'd']);
picks('filled', array_fill(1, 100, 0));
picks('difference', array_diff(range(0, 9), [3, 4]));
picks('unique', array_unique([1, 2, 2, 3, 4, 4, 5]));

mt_srand(1);
$picks = [];
for ($round = 0; $round < 300; $round++) {
    $share = mt_rand(40, 95);
    $array = array_filter(range(0, mt_rand(20, 200)), fn() => mt_rand(0, 99) < $share);
    for ($i = 0; $i < 8 && $array; $i++) {
        $picks[] = $key = array_rand($array);
        unset($array[$key]);
    }
}
echo md5(implode(' ', $picks)), "\n";

// These keys only seem to rise.
$array = array_fill_keys([...range(1, 10), 'x', 1000, -5, 0, PHP_INT_MAX, ...range(11, 20), 30], 0);
$counts = $array;
for ($i = 0; $i < 500 * count($array); $i++) $counts[array_rand($array)]++;
var_dump(min($counts) > 400 && max($counts) < 600);
--EXPECT--
one unset: 6 8 7 7 0 0 0 5 1 9 4 1 | 8 825
most unset: 8 0 3 9 0 0 0 3 3 9 8 9 | 0 825
map: g i h h a a a f b j e b | i 825
appended: 8 7 3 6 6 0 3 8 8 8 1 1 | 2 689
filtered: 6 8 7 7 5 1 9 4 1 5 9 6 | 8 149
filtered, then unset: 6 8 17 7 1 19 14 9 6 9 14 4 | 8 356
long: 2986 2048 1360 2280 2525 739 514 2091 2825 689 975 1614 | 6 840
sparse: 36 30 9 33 0 18 6 33 15 21 18 39 | 6 825
late start: 34 37 33 20 28 15 14 24 28 27 31 35 | 21 825
from one: 2 1 3 1 1 3 2 3 1 1 2 1 | 2 975
out of order: 3 2 1 5 2 2 2 1 1 5 3 5 | 2 825
filled: 20 13 56 14 2 52 89 87 22 30 63 43 | 97 825
difference: 6 8 7 7 0 0 0 5 1 9 1 5 | 8 689
unique: 3 3 4 0 6 4 0 6 6 0 6 6 | 3 149
80e59f890983e91513521666ea7837e4
bool(true)
