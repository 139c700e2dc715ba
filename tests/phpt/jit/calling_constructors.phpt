--TEST--
A constructor that is called by name is no ordinary method
--FILE--
<?php
class Base { function __construct() {} }
class Heir extends Base {}
class Other extends Base { function __construct() {} }
class Closed extends Base {
    private function __construct() { echo "private constructor\n"; }
    static function make() { return new Closed; }
}
class Facade { static function __callStatic($name, $arguments) { return "__callStatic($name)"; } }
function attempt($work) {
    try { echo $work(), "\n"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
function construct_again(Base $object) { $object->__construct(); }

$objects = [new Base, new Heir, new Other];
$closed = Closed::make();
for ($i = 0; $i < 600; $i++) construct_again($objects[$i % 3]);
attempt(fn () => construct_again($closed));
for ($i = 0; $i < 3; $i++) attempt(fn () => Facade::__CONSTRUCT());
?>
--EXPECT--
private constructor
Call to private method Closed::__construct() from global scope
Cannot call constructor
Cannot call constructor
Cannot call constructor
