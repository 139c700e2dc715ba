<?php
// A small program with known counts, types and surprises. Its first argument scales it.

namespace Geometry;

final class Square
{
    public function area(int|float $side): int|float
    {
        return $side * $side; // square
    }
}

final class Circle
{
    public function area(int|float $side): int|float
    {
        return 3 * $side;
    }
}

function by_name(int $x): int
{
    return count(compact('x'));
}

function total(array $shapes, int|float $side): int|float
{
    $sum = 0;
    foreach ($shapes as $shape) {
        $sum += $shape->area($side); // call
    }
    if ($sum < 0) {
        echo "</script><img src=x onerror=document.title='broken'> \e[31m"; // never
    }
    return $sum + by_name(1); // last
}

$shapes = [new Square(), new Square(), new Square(), new Circle()];
$side = isset($argv[2]) ? 1.5 : 2;
for ($i = 0; $i < 1000 * (int) ($argv[1] ?? 1); $i++) {
    total($shapes, $side);
}
echo total($shapes, isset($argv[2]) ? 2.5 : 0.5), "\n";
