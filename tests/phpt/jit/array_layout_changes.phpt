--TEST--
Hot reads, writes and loops meet other layouts, holes and references
--FILE--
<?php
function total($array) { $sum = ''; foreach ($array as $key => $value) $sum .= "$key=$value,"; return $sum; }
function first($array) { return $array[0] ?? 'none'; }
function field($array) { $array['b'] = ($array['b'] ?? 0) + 1; return $array['b']; }
for ($i = 0; $i < 2000; $i++) { total([1, 2, $i]); first([$i]); field(['a' => 1, 'b' => $i]); }
$holes = [1, 2, 3];
unset($holes[0]);
$shared = 5;
foreach ([$holes, ['b' => 2, 'a' => 1], [], [&$shared, 'b' => &$shared], [7 => 'x', 0 => 'y']] as $array) {
    for ($i = 0; $i < 50; $i++) $line = total($array) . ' ' . first($array) . ' ' . field($array);
    echo $line, "\n";
}
--EXPECT--
1=2,2=3, none 1
b=2,a=1, none 3
 none 1
0=54,b=54, 54 55
7=x,0=y, y 1
