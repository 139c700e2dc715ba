--TEST--
An array's count is its own once a write has parted it from its twin
--FILE--
<?php
function make($n) {
    $table = [];
    for ($i = 0; $i < $n; $i++) $table["k$i"] = $i;
    return $table;
}
function counts($key) {
    $a = make(3);
    $b = $a;
    $a[$key] += 10;
    $b[$key . 'x'] = 1;
    return count($a) . count($b);
}
for ($i = 0; $i < 4; $i++) echo counts('k1'), "\n";
?>
--EXPECT--
34
34
34
34
