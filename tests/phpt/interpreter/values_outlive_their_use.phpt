--TEST--
The values of a parallel assignment, and a computed closure, live as long as in PHP
--FILE--
<?php
class Loud {
    public $held;
    function __construct(public string $name) {}
    function __destruct() { echo "~$this->name "; }
    function method() { echo spl_object_id(new stdClass), ' '; }
}
class Forgetful { function __set($name, $value) { echo "set $name "; } }
function cases($none) {
    $sink = new Forgetful;
    [$sink->a, $sink->b] = [new Loud('a'), new Loud('b')];
    (match (true) { default => (new Loud('match'))->method(...) })();
    ($none ?? (new Loud('coalesce'))->method(...))();
    [(new Loud('element'))->method(...)][0]();
    echo "|\n";
}
cases(null);
--EXPECT--
set a set b ~a ~b 4 ~match 4 ~coalesce 4 ~element |
