--TEST--
A WeakMap that only its own values hold is collected while its keys live
--FILE--
<?php
$key = new stdClass;
$map = new WeakMap;
$map[$key] = [$map];
$reference = WeakReference::create($map);
gc_collect_cycles();
var_dump(count($map[$key]));
unset($map);
gc_collect_cycles();
var_dump($reference->get());
--EXPECT--
int(1)
NULL
