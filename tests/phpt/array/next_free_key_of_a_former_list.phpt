--TEST--
A key written at the end of a shortened list decides the next free key
--FILE--
<?php
function refilled(array $array, array $removed, int $key): string {
    foreach ($removed as $each) unset($array[$each]);
    $copy = $array;
    $copy[$key] = 'written';
    $copy[] = 'appended';
    $array[] = 'appended';
    return implode(',', array_keys($copy)) . ' and ' . implode(',', array_keys($array)) . "\n";
}
echo refilled([0, 1, 2, 3], [3, 2], 2);
echo refilled([0, 1, 2, 3, 4], [4, 3, 2], 3);
echo refilled([1 => 1, 2, 3], [1, 2, 3], 0);
echo refilled([0, 1, 2, 3], [1, 3], 1);
echo refilled([0, 1, 2, 3], [0, 1, 2, 3], -1);
echo refilled([0, 'name' => 1, 2, 3, 4], [3, 2], 2);
echo refilled([3 => 0, 0 => 1, 4 => 2, 5 => 3], [4, 5], 4);
?>
--EXPECT--
0,1,2,3 and 0,1,4
0,1,3,4 and 0,1,5
0,1 and 4
0,2,1,4 and 0,2,4
-1,4 and 4
0,name,1,2,4 and 0,name,1,4
3,0,4,6 and 3,0,6
