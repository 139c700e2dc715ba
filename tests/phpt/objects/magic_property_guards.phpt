--TEST--
A magic method does not run again for the name that it is serving
--FILE--
<?php
class Bag {
    function __get($name) { echo "get $name\n"; return $name === 'a' ? $this->b : $this->a ?? 'none'; }
    function __set($name, $value) { echo "set $name\n"; $this->{"_$name"[1]} = $value; }
    function __isset($name) { echo "isset $name\n"; return true; }
}
error_reporting(E_ALL & ~E_DEPRECATED);
$bag = new Bag;
var_dump($bag->a, empty($bag->b));
$bag->c .= '!';
var_dump($bag);
--EXPECTF--
get a
get b
isset a
isset b
get b
isset a
get a

Warning: Undefined property: Bag::$b in %s on line 3
string(4) "none"
bool(false)
get c
isset a
get a
get b
isset a
set c
object(Bag)#1 (1) {
  ["c"]=>
  string(5) "none!"
}
