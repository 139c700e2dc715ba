<?php
$storage = new SplObjectStorage;
$storage[new stdClass] = 1;
$list = new SplDoublyLinkedList;
$list[] = 1;
$heap = new SplMinHeap;
$heap->insert(1);
$queue = new SplPriorityQueue;
$queue->insert('a', 1);
$date = new DateTime('2024-02-29 12:00 Europe/Paris');
$day = new DateInterval('P1D');
$values = [
    $storage, $list, $heap, $queue, $date, $day, $date->getTimezone(), new DatePeriod($date, $day, 2),
    new ArrayObject([1]), new ArrayIterator([1]), SplFixedArray::fromArray([1]), new Exception('text'),
    hash_init('md5'), new BcMath\Number('1.5'),
];
foreach ($values as $index => $value) {
    file_put_contents("object-$index", serialize($value));
}
