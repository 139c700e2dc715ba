--TEST--
SplFixedArray frees from its end, and a static that is a reference alone owns its new value
--FILE--
<?php
class D
{
    function __construct(public $name, $fails = false) { if ($fails) throw new Exception("no $name"); }
    function __destruct() { echo "~$this->name "; }
    function take(...$all) { return $this->name; }
}
SplFixedArray::fromArray([new D('a'), new D('b'), new D('c')]);
$array = SplFixedArray::fromArray([new D('d'), new D('e'), new D('f')]);
$array->setSize(1);
class Holder { static $value; function __destruct() { self::$value = null; echo 'cleared '; } }
$alias = &Holder::$value;
Holder::$value = new Holder;
Holder::$value = new D('new');
echo "end ";
--EXPECT--
~c ~b ~a ~e ~f ~new cleared end ~d
