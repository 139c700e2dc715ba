--TEST--
SplFixedArray grows and shrinks by one element at a time
--FILE--
<?php
$array = new SplFixedArray();
for ($size = 1; $size <= 10000; $size++) {
    $array->setSize($size);
    $array[$size - 1] = $size;
}
for ($size = 10000; $size >= 2; $size--) {
    $array->setSize($size);
}
$array->setSize(3);
echo json_encode($array), "\n";

class Noisy
{
    public function __construct(private int $number) {}

    public function __destruct()
    {
        echo "$this->number leaves an array of ", $GLOBALS['array']->getSize(), "\n";
    }
}
$array = SplFixedArray::fromArray(array_map(fn ($number) => new Noisy($number), [1, 2, 3, 4]));
$array->setSize(2);
$array->setSize(0);
--EXPECT--
[1,2,null]
3 leaves an array of 2
4 leaves an array of 2
2 leaves an array of 0
1 leaves an array of 0
