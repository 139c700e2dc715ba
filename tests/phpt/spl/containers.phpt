--TEST--
SplFixedArray, SplObjectStorage and a heap whose comparison throws
--FILE--
<?php
function attempt(Closure $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}

$fixed = SplFixedArray::fromArray([2 => 'c', 0 => 'a']);
$fixed->setSize(4);
$fixed['3'] = 'd';
attempt(fn() => [$fixed, isset($fixed[1]), iterator_to_array($fixed), serialize($fixed)]);
attempt(fn() => $fixed[4]);
attempt(fn() => $fixed['x']);
[$storage, $a, $b] = [new SplObjectStorage, new stdClass, new ArrayObject];
$storage[$a] = 'first';
$storage[$b] = null;
$storage[$a] = 'again';
foreach ($storage as $index => $object) {
    echo $index, ' ', $object::class, ' ', var_export($storage->getInfo(), true), "\n";
}
attempt(fn() => [isset($storage[$b]), $storage[$b] ?? 'none', count(unserialize(serialize($storage))), (clone $storage)->removeAll($storage)]);
attempt(fn() => $storage[new stdClass]);
$heap = new class extends SplHeap { protected function compare($a, $b): int { return $this->extract(); } };
$heap->insert(1);
attempt(fn() => $heap->insert(2));
attempt(fn() => $heap->top());
$cycle = new SplQueue;
$cycle[] = $cycle;
unset($cycle);
var_dump(gc_collect_cycles() > 0);
--EXPECT--
[["a",null,"c","d"],false,["a",null,"c","d"],"O:13:\"SplFixedArray\":4:{i:0;s:1:\"a\";i:1;N;i:2;s:1:\"c\";i:3;s:1:\"d\";}"]
OutOfBoundsException: Index invalid or out of range
TypeError: Cannot access offset of type string on SplFixedArray
0 stdClass 'again'
1 ArrayObject NULL
[true,"none",2,0]
UnexpectedValueException: Object not found
RuntimeException: Heap cannot be changed when it is already being modified.
RuntimeException: Heap is corrupted, heap properties are no longer ensured.
bool(true)
