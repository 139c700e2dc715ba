--TEST--
Destructors run after an uncaught exception, until one of them throws
--FILE--
<?php
class D
{
    function __construct(public $name, $fails = false) { if ($fails) throw new Exception("no $name"); }
    function __destruct() { echo "~$this->name "; }
    function take(...$all) { return $this->name; }
}
class Thrower { function __destruct() { throw new Exception('second'); } }
register_shutdown_function(fn() => print "shutdown ");
$last = new D('never');
$owner = (object) [new Thrower, new D('nor this')];
$first = new D('global');
function fail($argument) { throw new Exception('first'); }
fail(new D('argument'));
--EXPECTF--
Fatal error: Uncaught Exception: first in %s:13
Stack trace:
#0 %s(14): fail(Object(D))
#1 {main}
  thrown in %s on line 13
~argument shutdown ~global 
Fatal error: Uncaught Exception: second in %s:8
Stack trace:
#0 [internal function]: Thrower->__destruct()
#1 {main}
  thrown in %s on line 8
