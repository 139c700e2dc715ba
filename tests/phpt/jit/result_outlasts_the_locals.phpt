--TEST--
A result goes after the locals, also when a destructor throws on the way out
--FILE--
<?php
class Loud {
    function __construct(public $name) {}
    function __destruct() { echo $this->name; if ($this->name === 'a') throw new Exception; }
}
function callee() {
    $thrower = new Loud('a');
    $result = new Loud('c');
    $later = new Loud('b');
    return $result;
}
for ($i = 0; $i < 300; $i++) {
    ob_start();
    try { $kept = callee(); } catch (Exception) { echo "\n"; }
    $outputs[ob_get_clean()] = true;
}
echo implode(array_keys($outputs));
--EXPECT--
abc
