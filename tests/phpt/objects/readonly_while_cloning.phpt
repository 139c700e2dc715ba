--TEST--
A readonly property may be written once in __clone and once by clone-with
--FILE--
<?php
class Point {
    function __construct(public readonly int $x, public readonly int $y) {}
    function __clone() {
        $this->x += 1;
        try { $this->x = 0; } catch (Error $e) { echo $e->getMessage(), "\n"; }
    }
    function withY($y) { return clone($this, ['y' => $y]); }
}
var_dump((new Point(1, 2))->withY('5'));
try { clone(new Point(1, 2), ['y' => 3]); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
Cannot modify readonly property Point::$x
object(Point)#2 (2) {
  ["x"]=>
  int(2)
  ["y"]=>
  int(5)
}
Cannot modify readonly property Point::$x
Cannot modify protected(set) readonly property Point::$y from global scope
