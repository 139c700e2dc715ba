--TEST--
A site that writes a typed property of many classes checks each class's own declaration
--FILE--
<?php
final class First { public int $n = 0; public ?First $link = null; public static int $total = 0; }
final class Second { public $pad; public int $n = 0; public ?First $link = null; }
final class Floating { public float $n = 0; public ?Second $link = null; }
final class Untyped { public $n = 0; public $link; }
final class Selfish { public int $n = 0; public ?self $link = null; }
final class Frozen { public function __construct(public readonly int $n = 0) {} }
function write(object $target, $link): object
{
    $target->n = 1;
    $target->n += 2;
    $target->link = $link;
    return $target;
}
foreach ([new Floating, new Untyped, new Selfish, new Frozen] as $odd) {
    for ($i = 0; $i < 400; $i++) {
        write($i & 1 ? new Second : new First, new First);
    }
    try {
        write($odd, new First);
    } catch (Error $e) {
        echo $e->getMessage(), "\n";
    }
    var_dump($odd->n);
}

class Counter
{
    public static int $total = 0;
    public static function set(string $class, $value) { return $class::$total = $value; }
}
final class OwnCounter extends Counter { public static int $total = 0; }
final class Labelled { public static string $total = ''; }
for ($i = 0; $i < 400; $i++) {
    Counter::set([Counter::class, OwnCounter::class, First::class][$i % 3], $i);
}
var_dump(Counter::set(Labelled::class, 5), Counter::$total, OwnCounter::$total, First::$total);

$cells = new SplFixedArray(2);
for ($i = 0; $i < 400; $i++) {
    $cells[0] += $i < 399 ? 1 : 0.5;
    $cells[1] .= $i % 100 ? '' : 'x';
}
var_dump($cells->toArray(), $cells[2] ?? 'beyond', [1, 2.5] <=> [1, 2], [0.5, 'b'] <=> [0.5, 'a'], [NAN] == [NAN]);

function hydrate(object $target, string $name, $value) { $target->$name = $value; return $target->$name; }
function add(object $target, string $name) { $target->$name += 0.5; return $target->$name; }
foreach ([[new First, '7'], [new Floating, 7], [new Frozen, 7], [new First, new First]] as [$odd, $value]) {
    for ($i = 0; $i < 400; $i++) {
        hydrate(new First, $i & 1 ? 'n' : 'link', $i & 1 ? $i : new First);
        add(new Untyped, 'n');
    }
    try {
        var_dump(hydrate($odd, 'n', $value), @add($odd, 'n'));
    } catch (Error $e) {
        echo $e->getMessage(), "\n";
    }
}
--EXPECT--
Cannot assign First to property Floating::$link of type ?Second
float(3)
int(3)
Cannot assign First to property Selfish::$link of type ?Selfish
int(3)
Cannot modify readonly property Frozen::$n
int(0)
string(1) "5"
int(399)
int(397)
int(398)
array(2) {
  [0]=>
  float(399.5)
  [1]=>
  string(4) "xxxx"
}
string(6) "beyond"
int(1)
int(1)
bool(false)
int(7)
int(7)
float(7)
float(7.5)
Cannot modify readonly property Frozen::$n
Cannot assign First to property First::$n of type int
