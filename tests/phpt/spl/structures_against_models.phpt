--TEST--
Seeded operations on a list and heaps agree with arrays, and ties fall as in PHP
--FILE--
<?php
mt_srand(11);
[$list, $model, $mistakes] = [new SplDoublyLinkedList, [], 0];
for ($step = 0; $step < 4000; $step++) {
    $index = mt_rand(0, max(count($model) - 1, 0));
    switch ($model ? mt_rand(0, 5) : 0) {
        case 0: $list->push("v$step"); $model[] = "v$step"; break;
        case 1: $list->unshift($step); array_unshift($model, $step); break;
        case 2: $list->add($index, $step); array_splice($model, $index, 0, [$step]); break;
        case 3: $mistakes += $list->pop() !== array_pop($model); break;
        case 4: $mistakes += $list->shift() !== array_shift($model); break;
        case 5: unset($list[$index]); array_splice($model, $index, 1); break;
    }
    $mistakes += iterator_to_array($list) !== $model;
}
[$heap, $queue, $numbers] = [new SplMinHeap, new SplPriorityQueue, []];
for ($i = 0; $i < 40; $i++) {
    $heap->insert($numbers[] = mt_rand(0, 20));
    $queue->insert($i, mt_rand(0, 3));
}
sort($numbers);
var_dump($mistakes, iterator_to_array($heap, false) === $numbers);
echo implode(' ', iterator_to_array($queue, false)), "\n";
--EXPECT--
int(0)
bool(true)
0 9 17 36 19 20 22 5 24 25 27 29 15 16 34 8 38 39 4 28 30 6 31 37 1 35 7 32 2 13 10 23 3 18 33 21 12 26 11 14
