--TEST--
Subscripts of SplObjectStorage, with and without overridden methods
--FILE--
<?php
class Loud extends SplObjectStorage
{
    function offsetExists($object): bool { echo "exists "; return parent::offsetExists($object); }
    function offsetGet($object): mixed { echo "get "; return parent::offsetGet($object); }
    function offsetSet($object = null, mixed $info = null): void { echo "set "; parent::offsetSet($object, $info); }
}
class ByClass extends SplObjectStorage
{
    function getHash($object): string { return $object::class; }
}
[$a, $b, $c] = [new stdClass(), new ArrayObject(), new stdClass()];
foreach ([new SplObjectStorage(), new Loud(), new ByClass()] as $storage) {
    $storage[$a] = 5;
    $storage[$b] = null;
    echo json_encode([$storage[$a], $storage[$b], isset($storage[$a], $storage[$b]), isset($storage[$c]),
        empty($storage[$a]), empty($storage[$b]), $storage[$c] ?? 'none']), "\n";
    foreach ([fn () => $storage[new Exception()], fn () => $storage[1], fn () => $storage['x'] = 1] as $misuse) {
        try {
            $misuse();
        } catch (Throwable $error) {
            echo $error->getMessage(), "\n";
        }
    }
}
--EXPECT--
[5,null,true,false,false,true,"none"]
Object not found
SplObjectStorage::offsetGet(): Argument #1 ($object) must be of type object, int given
SplObjectStorage::offsetSet(): Argument #1 ($object) must be of type object, string given
set set get get exists exists exists exists get exists get exists [5,null,true,false,false,true,"none"]
get Object not found
get SplObjectStorage::offsetGet(): Argument #1 ($object) must be of type object, int given
set SplObjectStorage::offsetSet(): Argument #1 ($object) must be of type object, string given
[5,null,true,true,false,true,5]
Object not found
SplObjectStorage::offsetGet(): Argument #1 ($object) must be of type object, int given
SplObjectStorage::offsetSet(): Argument #1 ($object) must be of type object, string given
