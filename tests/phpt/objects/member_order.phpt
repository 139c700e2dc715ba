--TEST--
Members and interfaces are listed in PHP's order
--FILE--
<?php
interface Shape { const SIDES = 0; function area(); }
interface Solid extends Shape, Countable {}
trait Named { public $name = 'n'; static $made = 0; function name() {} }
abstract class Base implements IteratorAggregate { public $a = 1; private $hidden = 2; protected $b = 3; function base() {} }
abstract class Cube extends Base implements Solid { use Named; public $c = 4; public $b = 5; function __toString() { return ''; } }
abstract class Plain extends Base {}
echo implode(' ', get_class_methods('Cube')), "\n";
echo implode(' ', array_keys(get_class_vars('Cube'))), "\n";
echo implode(' ', class_implements('Cube')), "\n";
echo implode(' ', class_implements('Plain')), "\n";
--EXPECT--
__toString name base getIterator area count
c b name a made
IteratorAggregate Traversable Solid Stringable Countable Shape
Traversable IteratorAggregate
