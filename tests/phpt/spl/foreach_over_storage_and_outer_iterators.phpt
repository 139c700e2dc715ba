--TEST--
A foreach over a storage or an outer iterator moves its position and honours overrides
--FILE--
<?php
$storage = new SplObjectStorage();
foreach (range(1, 4) as $n) {
    $storage[(object) ['n' => $n]] = $n * 10;
}
foreach ($storage as $index => $object) {
    echo "$index $object->n {$storage->getInfo()}\n";
    if ($object->n == 2) {
        unset($storage[$object]);
    }
}
$doubled = new class (new ArrayIterator([1, 2])) extends IteratorIterator {
    public function current(): mixed { return parent::current() * 2; }
};
$unready = new class extends LimitIterator { public function __construct() {} };
$limited = new LimitIterator(new CallbackFilterIterator(new ArrayIterator(range(0, 9)), fn ($n) => $n % 2), 1, 3);
foreach ([$storage, $doubled, $unready, $limited, new CachingIterator($limited)] as $iterator) {
    try {
        echo json_encode(iterator_to_array($iterator)), "\n";
        foreach ($iterator as &$element);
    } catch (Throwable $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
0 1 10
1 2 20
2 4 40
[{"n":1},{"n":3},{"n":4}]
An iterator cannot be used with foreach by reference
[2,4]
An iterator cannot be used with foreach by reference
The object is in an invalid state as the parent constructor was not called
{"3":3,"5":5,"7":7}
An iterator cannot be used with foreach by reference
{"3":3,"5":5,"7":7}
An iterator cannot be used with foreach by reference
