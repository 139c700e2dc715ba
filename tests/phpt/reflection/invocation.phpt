--TEST--
Reflectors construct, call and reach private state
--FILE--
<?php
class Counter { function __construct(private int $n = 0, private int $step = 1) {} private function next(): int { return $this->n += $this->step; } }
$counter = (new ReflectionClass(Counter::class))->newInstance(step: 5);
$next = new ReflectionMethod($counter, 'next');
$n = new ReflectionProperty(Counter::class, 'n');
$n->setValue($counter, '10');
var_dump($next->invoke($counter), $next->getClosure($counter)(), $n->getValue($counter));
try { $next->invoke(new stdClass); } catch (ReflectionException $e) { echo $e->getMessage(), "\n"; }
$unfinished = new class extends ReflectionClass { function __construct() {} };
try { $unfinished->newInstance(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
int(15)
int(20)
int(20)
Given object is not an instance of the class this method was declared in
Internal error: Failed to retrieve the reflection object
