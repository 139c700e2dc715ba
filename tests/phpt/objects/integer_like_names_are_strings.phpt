--TEST--
Builtins that list an object's properties give integer-like names as strings
--FILE--
<?php
$object = (object) [7 => 'a', 'b' => 'c'];
echo http_build_query($object, 'prefix'), ' ', http_build_query((array) $object, 'prefix'), "\n";
array_walk($object, fn ($value, $name) => var_dump($name));
var_dump(@key($object));
--EXPECT--
7=a&b=c prefix7=a&b=c
string(1) "7"
string(1) "b"
string(1) "7"
