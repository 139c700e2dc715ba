--TEST--
An append overwrites no property, and a sort keeps its array
--FILE--
<?php
$object = (object) ['a' => 1];
$wrapper = @new ArrayObject($object);
$wrapper[] = 'x';
unset($wrapper['a']);
$wrapper[] = 'y';
echo json_encode($object), "\n";

foreach (['__construct' => [9], '__unserialize' => [0, [9], []]] as $method => $argument) {
    $array = new ArrayObject([2, 1]);
    $array->uasort(function ($left, $right) use ($array, $method, $argument) {
        try {
            $array->$method($argument);
        } catch (Error $e) {
            echo $e->getMessage(), "\n";
        }
        return $left <=> $right;
    });
    echo json_encode($array), "\n";
}
--EXPECT--
{"0":"x","1":"y"}
Modification of ArrayObject during sorting is prohibited
{"1":1,"0":2}
Modification of ArrayObject during sorting is prohibited
{"1":1,"0":2}
