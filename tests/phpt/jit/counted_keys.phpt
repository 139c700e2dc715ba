--TEST--
Tables whose keys count up from some number, and ones that only seem to
--FILE--
<?php
function total($table, $first, $last) {
    $sum = 0;
    for ($key = $first; $key <= $last; $key++) $sum += $table[$key];
    return $sum;
}
function doubled($table, $first, $last) {
    for ($key = $first; $key <= $last; $key++) $table[$key] *= 2;
    return $table;
}
set_error_handler(function ($level, $message) { echo "$message\n"; });
$from_one = [0, 1, 2, 3, 4.5, 5];
unset($from_one[0]);
$holed = $from_one;
unset($holed[3]);
$beheaded = $from_one;
unset($beheaded[1]);
$shared = 7;
$referring = $from_one;
$referring[2] = &$shared;
$tables = [$from_one, $from_one, $from_one, $holed, $beheaded, $referring, [1 => 1, 3 => 3, 2 => 2, 4 => 4, 5 => 5],
    ['name' => 0, 1 => 1, 2, 3, 4, 5], [1 => 1, 2, 'name' => 0, 4 => 4, 5], [1 => 1, 2, 3, 4]];
foreach ($tables as $table) echo total($table, 1, 5), ' ', json_encode(doubled($table, 1, 5)), "\n";
echo json_encode($from_one), " $shared\n";

$around_zero = [];
for ($key = -70; $key <= 70; $key++) $around_zero[$key * 7 % 141 ] = $key;
unset($around_zero[-7], $around_zero[7]);
$found = 0;
for ($key = -300; $key <= 300; $key++) $found = ($found * 3 + ($around_zero[$key] ?? 1)) % 100003;
echo count($around_zero), " $found\n";
echo json_encode([array_fill(-2, 3, 'x') + [], array_fill(PHP_INT_MAX - 1, 2, 0)]), "\n";
?>
--EXPECT--
15.5 {"1":2,"2":4,"3":6,"4":9,"5":10}
15.5 {"1":2,"2":4,"3":6,"4":9,"5":10}
15.5 {"1":2,"2":4,"3":6,"4":9,"5":10}
Undefined array key 3
12.5 Undefined array key 3
{"1":2,"2":4,"4":9,"5":10,"3":0}
Undefined array key 1
14.5 Undefined array key 1
{"2":4,"3":6,"4":9,"5":10,"1":0}
20.5 {"1":2,"2":14,"3":6,"4":9,"5":10}
15 {"1":2,"3":6,"2":4,"4":8,"5":10}
15 {"name":0,"1":2,"2":4,"3":6,"4":8,"5":10}
Undefined array key 3
12 Undefined array key 3
{"1":2,"2":4,"name":0,"4":8,"5":10,"3":0}
Undefined array key 5
10 Undefined array key 5
{"1":2,"2":4,"3":6,"4":8,"5":0}
{"1":1,"2":2,"3":3,"4":4.5,"5":5} 14
139 64756
[{"-2":"x","-1":"x","0":"x"},{"9223372036854775806":0,"9223372036854775807":0}]
