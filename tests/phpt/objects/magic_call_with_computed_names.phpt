--TEST--
Computed names reach __call and __callStatic without taking ids or memory
--FILE--
<?php
class Proxy {
    function __call($name, $args) { return $name . json_encode($args) . spl_object_id(new stdClass); }
    static function __callStatic($name, $args) { return static::class . "::$name"; }
}
class Sub extends Proxy {}
$proxy = new Sub;
$name = 'get' . strlen('abc');
echo $proxy->$name(1, key: 2), "\n", Sub::$name(), "\n", call_user_func([$proxy, $name]), "\n";
$closure = $proxy->$name(...);
echo $closure(3), "\n";
var_dump($closure == $proxy->get3(...));
$before = memory_get_usage();
for ($i = 0; $i < 50000; $i++) $proxy->{"m$i"}();
var_dump(memory_get_usage() - $before < 100000);
--EXPECT--
get3{"0":1,"key":2}2
Sub::get3
get3[]2
get3[3]3
bool(true)
bool(true)
