--TEST--
Binding a hooked or magic property reads it before it fails
--FILE--
<?php
class Loud { function __destruct() { echo '~', spl_object_id($this), "\n"; } }
class Overloaded {
    private $store = 1;
    public $object { get { echo "get\n"; return new Loud; } }
    public $number { get { echo "get\n"; return 1; } }
    public $shared { &get { echo "get\n"; return $this->store; } }
    public $written { set { echo "set\n"; $this->written = $value; } }
    function __get($name) { echo "__get\n"; return new Loud; }
}
foreach (['object', 'number', 'shared', 'written', 'magic'] as $name) {
    $target = new Overloaded;
    $source = 1;
    try { $target->$name = &$source; } catch (Error $e) { echo spl_object_id($e), ' ', $e->getMessage(), $e->getPrevious()?->getMessage(), "\n"; }
    unset($e, $target);
}
--EXPECT--
get
~2
3 Cannot assign by reference to overloaded object
get
2 Cannot assign by reference to overloaded objectIndirect modification of Overloaded::$number is not allowed
get
2 Cannot assign by reference to overloaded object
2 Indirect modification of Overloaded::$written is not allowed
__get
~2
3 Cannot assign by reference to overloaded object
