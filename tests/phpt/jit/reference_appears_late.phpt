--TEST--
A variable, property or element becomes a reference under hot code
--FILE--
<?php
class Point { public int $x = 0; public $y = 0; }
function bump(Point $point) { $point->x++; $point->y += 2; return $point->x + $point->y; }
function add(&$total, $n) { $total += $n; }
function loop() {
    $count = 0;
    for ($i = 0; $i < 3000; $i++) {
        if ($i === 2500) $alias = &$count;
        $count++;
        if ($i > 2500) add($alias, 1);
    }
    return $count;
}
$point = new Point;
for ($i = 0; $i < 2000; $i++) bump($point);
$x = &$point->x;
$y = &$point->y;
for ($i = 0; $i < 100; $i++) bump($point);
echo "$x $y ", loop(), "\n";
$x = PHP_INT_MAX;
try { bump($point); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
2100 4200 3499
Cannot increment a reference held by property Point::$x of type int past its maximal value
