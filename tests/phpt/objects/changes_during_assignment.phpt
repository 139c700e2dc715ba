--TEST--
Code that runs in the middle of an assignment may change or drop the object
--FILE--
<?php
class Text {
    function __construct(private Closure $action) {}
    function __toString() { ($this->action)(); return 'text'; }
}
class Holder { public string $typed = ''; }
$holder = new Holder;
try {
    $holder->typed = new Text(function () use (&$holder) { $holder = null; });
} catch (Error $e) {
    echo $e->getMessage(), "\n";
}
$holder = new Holder;
$reference = &$holder->typed;
$reference = new Text(function () use (&$holder) { $holder = null; });
var_dump($reference);
--EXPECT--
Object was released while assigning to property Holder::$typed
string(4) "text"
