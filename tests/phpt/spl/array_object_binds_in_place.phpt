--TEST--
An element of an ArrayObject that a property or an element holds can be bound by reference
--FILE--
<?php
class Holder {
    public static $shared;
    public $own;
}
function holder() {
    $holder = new Holder;
    $holder->own = new ArrayObject([0]);
    return $holder;
}
for ($i = 0; $i < 3; $i++) {
    $holder = holder();
    Holder::$shared = new ArrayObject([0]);
    $list = [new ArrayObject([0])];
    $holder->own[0] = &$i;
    Holder::$shared[0] = &$i;
    $list[0]['new'] = &$i;
    $i++;
    echo $holder->own[0], Holder::$shared[0], $list[0]['new'], "\n";
}
?>
--EXPECT--
111
333
