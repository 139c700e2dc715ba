--TEST--
A comparator that only compares keys is not called, with or without a return type
--FILE--
<?php
require __DIR__ . '/run.inc';
foreach (['', ': int'] as $type) {
    run(['-d', 'kiln.jit=off', '-d', 'kiln.stats=stats.json', '-r', '
        $rows = array_map(null, range(1000, 1), range(1, 1000));
        usort($rows, fn ($a, $b)' . $type . ' => $a[0] <=> $b[0]);
        echo $rows[0][1];']);
    var_dump(json_decode(file_get_contents('stats.json'))->unoptimized_calls < 10);
}
--EXPECT--
1000[0]
bool(true)
1000[0]
bool(true)
