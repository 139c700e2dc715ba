--TEST--
A write reaches the right property when __toString initializes or resets the lazy object
--FILE--
<?php
class Pair { public string $a = ''; public $b; }
class Text {
    function __construct(private Closure $text) {}
    function __toString() { return ($this->text)(); }
}
$class = new ReflectionClass(Pair::class);

$ghost = $class->newLazyGhost(function ($pair) { $pair->b = 'y'; });
$class->getProperty('a')->setRawValueWithoutLazyInitialization($ghost, 'x');
$ghost->a .= new Text(fn() => $ghost->b);
echo $ghost->a, "\n";

$proxy = $class->newLazyProxy(fn() => new Pair);
$text = new Text(function () use ($class, $proxy, &$other) {
    $class->resetAsLazyProxy($proxy, fn() => new Pair);
    $other = new Pair;
    return 'text';
});
$proxy->a = &$text;
var_dump($text, $other->a);
--EXPECT--
xy
string(4) "text"
string(0) ""
