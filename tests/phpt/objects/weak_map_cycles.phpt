--TEST--
A WeakMap's value does not keep its own key alive
--FILE--
<?php
$map = new WeakMap;
$key = new stdClass;
$map[$key] = ['owner' => $key];
$map[$key]['count'] = 1;
$reference = WeakReference::create($key);
var_dump(count($map), $reference === WeakReference::create($key));
unset($key);
gc_collect_cycles();
var_dump(count($map), $reference->get());
--EXPECT--
int(1)
bool(true)
int(0)
NULL
