--TEST--
A typed property keeps its type when PHP code binds or changes its reference in the middle of a write
--FILE--
<?php
class Box { public string $text = ''; public int $number = 0; public ?object $object = null; }
class Text {
    function __construct(private Closure $onCast, private ?Closure $onFree = null) {}
    function __toString() { ($this->onCast)(); return 'text'; }
    function __destruct() { $this->onFree?->__invoke(); }
}
class Magic {
    public string $text;
    function __construct() { unset($this->text); }
    function &__get($name) { return $GLOBALS['v']; }
}
function take(string &$text) {}
$box = new Box;

$r = new Text(fn() => 0, function () { $GLOBALS['r'] = []; });
try { $box->text = &$r; } catch (TypeError $e) { echo $e->getMessage(), "\n"; }

$a = [2, 1];
try {
    usort($a, function () use (&$a, $box) { $a = 1; $box->number = &$a; return 0; });
} catch (TypeError $e) { echo $e->getMessage(), "\n"; }

foreach ([fn() => take($GLOBALS['v']), fn() => (new Magic)->text] as $coerce) {
    unset($v);
    $v = new Text(function () use ($box) { $box->object = &$GLOBALS['v']; });
    try { $coerce(); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
}
var_dump($box->text, $box->number, $box->object::class);
--EXPECT--
Cannot assign array to property Box::$text of type string
Cannot assign array to reference held by property Box::$number of type int
Cannot assign string to reference held by property Box::$object of type ?object
Cannot assign string to reference held by property Box::$object of type ?object
string(0) ""
int(1)
string(4) "Text"
