--TEST--
The value given to offsetSet goes before an object that the method dropped
--FILE--
<?php
class Loud { function __destruct() { echo 'value '; } }
class Sink implements ArrayAccess {
    static $only;
    function offsetSet($key, $value): void { self::$only = null; }
    function offsetGet($key): mixed { return null; }
    function offsetExists($key): bool { return false; }
    function offsetUnset($key): void {}
    function __destruct() { echo "sink\n"; }
}
function steps() {
    Sink::$only = new Sink;
    Sink::$only[0] = new Loud;
}
for ($i = 0; $i < 300; $i++) {
    ob_start();
    steps();
    $outputs[ob_get_clean()] = true;
}
echo implode(array_keys($outputs));
--EXPECT--
value sink
