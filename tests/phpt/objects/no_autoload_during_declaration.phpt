--TEST--
A class is not autoloaded while its declaration waits for a parent
--FILE--
<?php
spl_autoload_register(function (string $name) {
    echo "loading $name\n";
    if ($name === 'Shape') {
        var_dump(class_exists('square'), class_exists('Circle'));
        eval('class Shape {}');
    }
});
class Square extends Shape
{
}
var_dump(class_exists('Square'));
--EXPECT--
loading Shape
loading Circle
bool(false)
bool(false)
bool(true)
