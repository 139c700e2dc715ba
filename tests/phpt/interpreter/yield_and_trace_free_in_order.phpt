--TEST--
A yield frees the previous value before it warns, and a trace frees its arguments call by call
--FILE--
<?php
class D
{
    function __construct(public $name, $fails = false) { if ($fails) throw new Exception("no $name"); }
    function __destruct() { echo "~$this->name "; }
    function take(...$all) { return $this->name; }
}
set_error_handler(function ($level, $message) { echo "$message\n"; });
function values() { yield new D('previous'); yield $unset; }
values()->next();
function inner($declared) { throw new Exception; }
function outer($declared) { inner(new D('inner'), new D('extra')); }
try { outer(new D('outer')); } catch (Exception) {}
--EXPECT--
~previous Undefined variable $unset
~inner ~extra ~outer
