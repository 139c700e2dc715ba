--TEST--
An ArrayObject over an object binds its properties by reference
--FILE--
<?php
class Point
{
    public $x = 0;
}
$point = new Point();
$view = @new ArrayObject($point);
$shared = 1;
$view['x'] = &$shared;
$view['extra'] = &$shared;
$shared++;
echo json_encode($point), "\n";
$point->x = 5;
echo $shared, $view['extra'], "\n";
--EXPECT--
{"x":2,"extra":2}
55
