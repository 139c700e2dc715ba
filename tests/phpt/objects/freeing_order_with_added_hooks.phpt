--TEST--
A property that a subclass gives hooks is freed with the properties of that subclass
--FILE--
<?php
class Loud {
    function __construct(private string $name) {}
    function __destruct() { echo $this->name, ' '; }
}
class Base {
    public $a, $b;
    public ?Loud $c;
    static $shared;
}
class Hooked extends Base {
    public $d;
    public $a { set => $value; }
    public $virtual { get => 1; }
    public $e;
}
class Plain extends Hooked {
    public $f;
}
class Again extends Plain {
    public ?Loud $c { set => $value; }
    public $a { get => $this->a; }
    function __destruct() { echo 'first '; }
}
foreach ([Base::class, Hooked::class, Plain::class, Again::class] as $class) {
    $object = new $class;
    foreach (range('a', 'f') as $name) {
        if (property_exists($object, $name)) $object->$name = new Loud($name);
    }
    $object = null;
    echo "| $class\n";
}
--EXPECT--
a b c | Base
b c d a e | Hooked
b c d a e f | Plain
first b d a e f c | Again
