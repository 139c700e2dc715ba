--TEST--
foreach by reference keeps its place while the array changes
--FILE--
<?php
$changes = [
    'append' => fn(&$a) => array_push($a, ...range(10, 14)),
    'convert' => fn(&$a) => $a['name'] = 9,
    'unset' => function (&$a) { unset($a[2], $a[0]); },
    'shift' => fn(&$a) => array_shift($a),
    'unshift' => fn(&$a) => array_unshift($a, 7, 8),
    'pop' => fn(&$a) => array_pop($a),
    'splice' => function (&$a) { array_splice($a, 2, 2); },
    'sort' => fn(&$a) => rsort($a),
    'copy' => function (&$a) { $copy = $a; $a[] = count($copy); },
    'replace' => fn(&$a) => $a = [7, 8],
];
foreach ($changes as $name => $change) {
    $array = [0, 1, 2, 3, 4];
    $turn = 0;
    echo "$name:";
    foreach ($array as $key => &$value) {
        echo " $key=$value";
        if (++$turn == 2)
            $change($array);
    }
    unset($value);
    echo "\n";
}
--EXPECT--
append: 0=0 1=1 2=2 3=3 4=4 5=10 6=11 7=12 8=13 9=14
convert: 0=0 1=1 2=2 3=3 4=4 name=9
unset: 0=0 1=1 3=3 4=4
shift: 0=0 1=1 1=2 2=3 3=4
unshift: 0=0 1=1 4=2 5=3 6=4
pop: 0=0 1=1 2=2 3=3
splice: 0=0 1=1 2=4
sort: 0=0 1=1 2=2 3=1 4=0
copy: 0=0 1=1 2=2 3=3 4=4 5=5
replace: 0=0 1=1 0=7 1=8
