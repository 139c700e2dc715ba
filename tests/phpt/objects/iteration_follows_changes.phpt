--TEST--
foreach over dynamic properties and an ArrayIterator sees what the body changes
--FILE--
<?php
$object = json_decode('{"a":1,"b":2,"7":3,"":4,"c":5,"d":6}');
foreach ($object as $name => $value) {
    var_dump($name);
    if ($name === 'b') {
        unset($object->c);
        $snapshot = (array) $object;
        $object->e = 7;
    }
}
$iterator = new ArrayIterator(['a' => 1, 'b' => 2, 5 => 3, 'c' => 4, 'd' => 5]);
foreach ($iterator as $key => $value) {
    echo "$key=$value\n";
    if ($key === 'b') {
        unset($iterator['c']);
        $iterator[] = 6;
    }
}
var_dump($iterator->valid());
--EXPECT--
string(1) "a"
string(1) "b"
string(1) "7"
string(0) ""
string(1) "d"
string(1) "e"
a=1
b=2
5=3
d=5
6=6
bool(false)
