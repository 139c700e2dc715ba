--TEST--
An iteration can go on in a stream_close that the end of the request calls
--FILE--
<?php
class Wrapper {
    public $context;
    static $iterator;
    function stream_open() { return true; }
    function stream_close() { var_dump(self::$iterator->current()); }
}
stream_wrapper_register('mine', Wrapper::class);
$stream = fopen('mine://', 'r');
$map = new WeakMap;
$map[$map] = 5;
Wrapper::$iterator = $map->getIterator();
--EXPECT--
int(5)
