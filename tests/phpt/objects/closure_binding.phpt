--TEST--
Closures are rebound to another object and scope
--FILE--
<?php
class Counter { private $count = 5; static function make() { return static fn() => static::class; } }
class SubCounter extends Counter {}
$step = 2;
$read = function () use ($step) { static $calls = 0; return $this->count + $step + $calls++; };
$bound = $read->bindTo(new Counter, Counter::class);
echo $bound(), $bound(), $read->call(new Counter), SubCounter::make()(), "\n";
var_dump(Counter::make()->bindTo(new Counter));
--EXPECTF--
787SubCounter

Warning: Cannot bind an instance to a static closure, this will be an error in PHP 9 in %s on line 8
NULL
