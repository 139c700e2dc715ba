--TEST--
Object ids are reused last in, first out, and iterators take one
--FILE--
<?php
class Pair { function __construct(public $left = null, public $right = null) {} }
$pair = new Pair(new Pair, new Pair);
unset($pair);
$kept = [new Pair, new Pair, new Pair];
echo implode(' ', array_map('spl_object_id', $kept)), "\n";
foreach (new Pair as $value) echo spl_object_id(new Pair), ' ';
foreach ((fn() => yield 1)() as $value) echo spl_object_id(new Pair), "\n";
--EXPECT--
1 3 2
5 5 7
