--TEST--
An element of a WeakMap can be bound by reference
--FILE--
<?php
$map = new WeakMap;
$key = new stdClass;
$number = 1;
try {
    $map[$key] = &$number;
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
$map[$key] = 0;
$map[$key] = &$number;
$number++;
var_dump($map[$key]);
$other = &$map[$key];
$other++;
var_dump($number);
unset($key);
var_dump(count($map));
--EXPECT--
Object stdClass#2 not contained in WeakMap
int(2)
int(3)
int(0)
