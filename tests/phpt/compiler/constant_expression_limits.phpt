--TEST--
A constant expression reads members only of enums
--FILE--
<?php
enum Suit: string { case Hearts = 'H'; }
const CODE = Suit::Hearts->value;
echo CODE, "\n";
function property($x = (new stdClass)->p) {}
function dimension($x = (new ArrayObject([1]))[0]) {}
foreach (['property', 'dimension'] as $f) {
    try { $f(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
H
Fetching properties on non-enums in constant expressions is not allowed
Cannot use [] on objects in constant expression
