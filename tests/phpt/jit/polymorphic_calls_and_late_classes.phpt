--TEST--
A call site meets more classes, a hook and a function that is defined late
--FILE--
<?php
namespace App;
interface Shape { function area(); }
class Square implements Shape { public $side = 2; function area() { return $this->side ** 2; } }
class Strip implements Shape { function area() { return strlen('abc'); } }
function sum(array $shapes) { $sum = 0; foreach ($shapes as $shape) $sum += $shape->area(); return $sum; }
$shapes = [new Square, new Strip];
for ($i = 0; $i < 2000; $i++) $total = sum($shapes);
echo $total, "\n";
eval('namespace App; class Hooked extends Square { public $side { get => 10; } }');
for ($i = 0; $i < 6; $i++) $shapes[] = eval("return new class implements App\\Shape { function area() { return $i; } };");
$shapes[] = new Hooked;
for ($i = 0; $i < 2000; $i++) $total = sum($shapes);
echo $total, "\n";
--EXPECT--
7
122
