--TEST--
Lists that count from a key above zero, alone and mixed with the other layouts
--FILE--
<?php
function filled($first, $count) {
    $table = [];
    for ($key = $first; $key < $first + $count; $key++) $table[$key] = $key * 10;
    return $table;
}
function changed($table, $key) {
    $before = $table;
    $table[$key] = ($table[$key - 1] ?? 0) + 1;
    $table[$key]++;
    $table[] = isset($table[0]);
    array_push($table, count($before));
    $text = array_pop($table) . ':';
    foreach ($table as $each => $value) $text .= " $each=$value";
    return $text . ' from ' . implode(',', array_keys($before));
}
function emptied($table) {
    while ($table) array_pop($table);
    return $table;
}
$tables = [filled(1, 3), filled(2, 2), filled(0, 2), filled(9, 2), array_fill(4095, 1, 1), array_fill(4096, 1, 1),
    [1 => 5, 6], unpack('C*', 'ab'), emptied(filled(3, 2)), ['name' => 1], []];
foreach ($tables as $table) {
    foreach ([0, 2, 4] as $key) echo changed($table, $key), "\n";
}

$from_one = filled(1, 3);
foreach ([PHP_INT_MIN, PHP_INT_MIN + 1, -1, 0, 4, 1 << 32 | 1, PHP_INT_MAX, 'name', '1'] as $key)
    echo $from_one[$key] ?? '-';
$sorted = $from_one;
asort($sorted);
$named = emptied($from_one);
$named['name'] = 0;
$named[] = 1;
echo "\n", json_encode([$from_one === [10, 20, 30], $from_one == [2 => 10, 20, 30], $from_one === [1 => 10, 20, 30],
    array_is_list($from_one), array_search(20, $from_one), array_sum($from_one), max($from_one)]), "\n";
echo json_encode([$sorted, $named, array_filter($from_one, fn($x) => $x < 25), array_map(fn($x) => -$x, $from_one)]), "\n";
echo json_encode([[...$from_one], array_merge([0], $from_one), array_slice($from_one, 0, 2, true),
    array_slice($from_one, 1), array_reverse($from_one), array_pad($from_one, 4, 0), [7] + $from_one]), "\n";
?>
--EXPECT--
3: 1=10 2=20 3=30 0=2 4=1 from 1,2,3
3: 1=10 2=12 3=30 4= from 1,2,3
3: 1=10 2=20 3=30 4=32 5= from 1,2,3
2: 2=20 3=30 0=2 4=1 from 2,3
2: 2=2 3=30 4= from 2,3
2: 2=20 3=30 4=32 5= from 2,3
2: 0=2 1=10 2=1 from 0,1
2: 0=0 1=10 2=12 3=1 from 0,1
2: 0=0 1=10 4=2 5=1 from 0,1
2: 9=90 10=100 0=2 11=1 from 9,10
2: 9=90 10=100 2=2 11= from 9,10
2: 9=90 10=100 4=2 11= from 9,10
1: 4095=1 0=2 4096=1 from 4095
1: 4095=1 2=2 4096= from 4095
1: 4095=1 4=2 4096= from 4095
1: 4096=1 0=2 4097=1 from 4096
1: 4096=1 2=2 4097= from 4096
1: 4096=1 4=2 4097= from 4096
2: 1=5 2=6 0=2 3=1 from 1,2
2: 1=5 2=7 3= from 1,2
2: 1=5 2=6 4=2 5= from 1,2
2: 1=97 2=98 0=2 3=1 from 1,2
2: 1=97 2=99 3= from 1,2
2: 1=97 2=98 4=2 5= from 1,2
0: 0=2 1=1 from 
0: 2=2 3= from 
0: 4=2 5= from 
1: name=1 0=2 1=1 from name
1: name=1 2=2 3= from name
1: name=1 4=2 5= from name
0: 0=2 1=1 from 
0: 2=2 3= from 
0: 4=2 5= from 
--------10
[false,false,true,false,2,60,30]
[{"1":10,"2":20,"3":30},{"name":0,"1":1},{"1":10,"2":20},{"1":-10,"2":-20,"3":-30}]
[[10,20,30],[0,10,20,30],{"1":10,"2":20},[20,30],[30,20,10],[10,20,30,0],[7,10,20,30]]
