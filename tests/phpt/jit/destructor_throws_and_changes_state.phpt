--TEST--
A destructor that writes a cached property, or throws, in hot code
--FILE--
<?php
class Counter { public $value = 0; }
class Trap {
    function __construct(public Counter $counter, public int $mode) {}
    function __destruct() {
        if ($this->mode === 1) $this->counter->value = 100;
        if ($this->mode === 2) throw new RuntimeException('from the destructor');
    }
}
function run(Counter $counter, int $mode) {
    $counter->value = 1;
    $trap = new Trap($counter, $mode);
    $trap = null;
    return $counter->value;
}
function leave(Counter $counter, int $mode) { $trap = new Trap($counter, $mode); return "result $mode"; }
$counter = new Counter;
for ($i = 0, $sum = 0; $i < 2000; $i++) $sum += run($counter, 0) + strlen(leave($counter, 0));
echo $sum, ' ', run($counter, 1), "\n";
foreach (['run', 'leave'] as $name) {
    try { $name($counter, 2); } catch (RuntimeException $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
18000 100
from the destructor
from the destructor
