--TEST--
A variable named by a constant is freed among the locals, and a closure of a method outlives its call
--FILE--
<?php
class D
{
    function __construct(public $name, $fails = false) { if ($fails) throw new Exception("no $name"); }
    function __destruct() { echo "~$this->name "; }
    function take(...$all) { return $this->name; }
}
function named()
{
    ${'a' . 0} = new D('first');
    $b = new D('second');
}
named();
class Maker { function make() { return spl_object_id(new stdClass); } }
echo "\n", (new Maker)->make(...)(), "\n";
function show($id) { echo "$id\n"; }
show((new Maker)->make(...)());
function fail() { throw new Exception; }
try { [new D('older'), (new D('callee'))->take(...)(new D('argument'), fail())]; } catch (Exception) {}
--EXPECT--
~first ~second 
3
3
~argument ~callee ~older
