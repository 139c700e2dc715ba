--TEST--
Taking from the front of lists and hashes, and appending by assignment
--FILE--
<?php
mt_srand(3);
$queue = range(0, 999);
[$first, $next, $wrong] = [0, 1000, 0];
for ($i = 0; $i < 30000; $i++) {
    $grows = intdiv($i, 4000) % 2;
    if (mt_rand(0, 9) < ($grows ? 7 : 3))
        $queue[] = $next++;
    elseif ($queue)
        $wrong += array_shift($queue) !== $first++;
    if ($i % 997 == 0) {
        $copy = $queue;
        $copy[] = 'x';
        $wrong += $queue !== ($first < $next ? range($first, $next - 1) : []);
    }
}
$queue = array_map('strval', range(0, 499));
for ($i = 0; $i < 300; $i++)
    array_shift($queue);
foreach ($queue as &$item)
    array_shift($queue);
unset($item);
$queue['key'] = 1;
var_dump($wrong, count($queue));

$hash = $order = [];
for ($i = 0; $i < 5000; $i++) {
    if (mt_rand(0, 99) < ($i % 1000 < 400 ? 70 : 30)) {
        $hash[$order[] = "k$i"] = $i;
    } elseif ($order) {
        $at = [0, 0, min(1, count($order) - 1), count($order) - 1][mt_rand(0, 3)];
        unset($hash[array_splice($order, $at, 1)[0]]);
    }
    $copy = $hash;
    $copy['more'] = 1;
    reset($hash);
    $wrong += array_key_first($hash) !== ($order[0] ?? null) || key($hash) !== ($order[0] ?? null);
    $wrong += array_key_first($copy) !== ($order[0] ?? 'more');
}
var_dump($wrong);

function grow($text) {
    $before = $text;
    $text = $text . $text;
    $text = $text . ($text = 'new');
    var_dump($text = $text . 1.5, $before);
}
grow(str_repeat('a', 2));
--EXPECT--
int(0)
int(1)
int(0)
string(9) "newnew1.5"
string(2) "aa"
