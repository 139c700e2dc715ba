--TEST--
Results that go to global variables which the instruction itself, or its first result, changes
--FILE--
<?php
function change() { $GLOBALS['x'] = [1]; return 2; }
$sum = 0;
$key = &$value;
for ($i = 0; $i < 500; $i++) {
    $list = $i % 100 == 99 ? [1, [2, 3]] : [1, 2];
    $list = array_pop($list);
    $x = $i % 50 ? abs(-$i) : change();
    foreach ([1, $i < 400 ? 2 : "two$i"] as $key => $value)
        $sum += $key + $value;
    foreach ([1, $i < 450 ? 2 : [$i]] as $same => $same)
        $sum += $same;
    $sum += count((array) $list) + $x;
}
echo $sum, "\n";
--EXPECT--
124525
