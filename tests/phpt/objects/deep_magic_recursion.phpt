--TEST--
Guards hold at any depth of recursion through __get
--FILE--
<?php
class Chain {
    function __get($name) { return $name < 3000 ? $this->{$name + 1} : isset($this->{5}) . ($this->{2500} ?? 'guarded'); }
}
$chain = new Chain;
echo $chain->{1}, "\n", $chain->{2990}, "\n";
--EXPECTF--
guarded

Warning: Undefined property: Chain::$2990 in %s on line 3
guarded
