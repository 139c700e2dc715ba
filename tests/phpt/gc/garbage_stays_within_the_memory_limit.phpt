--TEST--
Cycles are collected before they reach memory_limit
--FILE--
<?php
ini_set('memory_limit', '16M');
class Node { public $self; public $payload; }
for ($i = 0; $i < 300000; $i++) {
    $node = new Node;
    $node->self = [$node];
    $node->payload = str_repeat('x', 300);
}
var_dump(gc_status()['runs'] > 0);
--EXPECT--
bool(true)
