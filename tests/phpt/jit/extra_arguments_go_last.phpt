--TEST--
Extra arguments outlast the locals, also when a destructor throws
--FILE--
<?php
class Loud {
    function __construct(public $name) {}
    function __destruct() { echo $this->name; if ($this->name === 'a') throw new Exception; }
}
function callee($first) { $local = new Loud('b'); }
function caller() { callee(new Loud('a'), new Loud('c')); }
for ($i = 0; $i < 300; $i++) {
    ob_start();
    try { caller(); } catch (Exception) { echo "\n"; }
    $outputs[ob_get_clean()] = true;
}
echo implode(array_keys($outputs));
--EXPECT--
abc
