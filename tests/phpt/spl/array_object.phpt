--TEST--
ArrayObject acts as an array, and its iterators follow writes
--FILE--
<?php
function attempt(Closure $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}

$source = ['b' => 2, 'a' => [1], 5 => null];
$object = new ArrayObject($source, ArrayObject::ARRAY_AS_PROPS);
$object['a'][] = 2;
$object->c = 3;
$object[] = 4;
$object->b++;
attempt(fn() => [$source, $object, count($object), isset($object[5]), $object->offsetExists(5), $object['x'] ?? 'none']);
foreach ($object as $key => $value) {
    echo $key, ' ';
    if ($key === 'b') {
        unset($object['c']);
        $object['late'] = 1;
    }
}
attempt(fn() => $object[[]]);
attempt(fn() => $object->uksort(fn() => $object['x'] = 1));
$numbers = new ArrayIterator([3, 1, 2]);
foreach ($numbers as &$number) {
    $number *= 10;
}
unset($number);
$numbers->asort();
attempt(fn() => [iterator_to_array($numbers), serialize($numbers), unserialize(serialize($numbers)) == $numbers]);
attempt(fn() => $numbers->seek(3));
--EXPECT--
[{"b":2,"a":[1],"5":null},{"b":3,"a":[1,2],"5":null,"c":3,"6":4},5,false,true,"none"]
b a 5 6 late TypeError: Cannot access offset of type array on ArrayObject
Error: Modification of ArrayObject during sorting is prohibited
[{"1":10,"2":20,"0":30},"O:13:\"ArrayIterator\":4:{i:0;i:0;i:1;a:3:{i:1;i:10;i:2;i:20;i:0;i:30;}i:2;a:0:{}i:3;N;}",true]
OutOfBoundsException: Seek position 3 is out of range
