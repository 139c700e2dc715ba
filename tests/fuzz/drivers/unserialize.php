<?php
enum Suit
{
    case Hearts;
}

class Plain
{
    public int $n = 0;
    protected ?Plain $p = null;
    private readonly array $r;
    public function __wakeup() {}
}

class Custom
{
    public $data;
    public function __unserialize(array $data) { $this->data = $data; }
}

// None of these reaches outside memory.
const CLASSES = [
    'Suit', 'Plain', 'Custom', 'stdClass', 'Exception', 'ArrayObject', 'ArrayIterator', 'SplDoublyLinkedList',
    'SplFixedArray', 'SplMinHeap', 'SplPriorityQueue', 'SplObjectStorage', 'DateTime', 'DateTimeZone',
    'DateInterval', 'DatePeriod', 'HashContext', 'Random\Engine\Mt19937', 'Random\Randomizer', 'BcMath\Number',
];

try {
    serialize(unserialize(input(), ['allowed_classes' => CLASSES]));
} catch (Throwable) {
}
