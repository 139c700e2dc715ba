--TEST--
Static calls that go to __callStatic, or with a $this to __call
--FILE--
<?php
class Facade {
    static function __callStatic($name, $arguments) { return static::class . "::$name" . count($arguments); }
    function __call($name, $arguments) { return "->$name"; }
    function inside() { return Facade::missing() . Other::missing(1); }
    static function forward() { return self::missing() . Facade::missing(); }
}
class Child extends Facade {}
class Other { static function __callStatic($name, $arguments) { return $name . $arguments[0]; } }
function run() {
    for ($i = 0, $seen = []; $i < 600; $i++)
        $seen[implode(' ', [Facade::a(), Child::b($i, $i), Child::forward(), (new Child)->inside()])] = 1;
    print_r($seen);
}
run();
--EXPECT--
Array
(
    [Facade::a0 Child::b2 Child::missing0Facade::missing0 ->missingmissing1] => 1
)
