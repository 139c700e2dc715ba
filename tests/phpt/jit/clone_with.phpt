--TEST--
Cloning with changed properties keeps types, visibility, hooks and references
--FILE--
<?php
class Point {
    public $note = null;
    private int $secret = 1;
    public string $label = '' { set => strtoupper($value); }
    function __construct(public readonly int $x, public readonly float $y = 0.5, public ?Point $next = null) {}
    function moved($x, $y) { return clone($this, ['x' => $x, 'y' => $y]); }
    function linked($next) { return clone($this, ['next' => $next, 'secret' => $this->secret + 1]); }
    function with(array $changes) { return clone($this, $changes); }
}
class Child extends Point {
    function __clone() { echo "cloned "; }
}
class Magic {
    public int $gone = 0;
    function __set($name, $value) { echo "set $name "; }
}
function show(Closure $make) {
    try {
        echo json_encode(array_values((array) $make())), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
$point = new Point(1);
foreach ([[2, 1.5], [3, 4], ['5', '6'], [1, []], [2, 2.5]] as [$x, $y]) show(fn() => $point->moved($x, $y));
foreach ([null, $point, new Child(2), new stdClass, null] as $next) show(fn() => $point->linked($next));
foreach ([['note' => "a$x"], ['note' => [$x]], ['label' => 'hook'], [], ['note' => &$x]] as $changes)
    show(fn() => $point->with($changes));
for ($i = 0; $i < 2; $i++) {
    show(fn() => clone($point, ['x' => 7]));
    show(fn() => clone($point, ['secret' => 7]));
    show(fn() => (new Child($i))->moved(8, 9));
    $magic = new Magic;
    unset($magic->gone);
    show(fn() => clone($magic, ['gone' => 1]));
}
$shared = 'shared';
$point->note = &$shared;
show(fn() => $point->with(['note' => 'through']));
$moved = $point->moved(3, 3);
show(function () use ($moved) { $moved->x = 4; });
echo $shared, ' ', $point->x, "\n";
?>
--EXPECT--
[null,1,"",2,1.5,null]
[null,1,"",3,4,null]
[null,1,"",5,6,null]
Cannot assign array to property Point::$y of type float
[null,1,"",2,2.5,null]
[null,2,"",1,0.5,null]
[null,2,"",1,0.5,{"note":null,"label":"","x":1,"y":0.5,"next":null}]
[null,2,"",1,0.5,{"note":null,"label":"","x":2,"y":0.5,"next":null}]
Cannot assign stdClass to property Point::$next of type ?Point
[null,2,"",1,0.5,null]
["a2",1,"",1,0.5,null]
[[2],1,"",1,0.5,null]
[null,1,"HOOK",1,0.5,null]
[null,1,"",1,0.5,null]
Cannot assign by reference when cloning with updated properties
Cannot modify protected(set) readonly property Point::$x from global scope
Cannot access private property Point::$secret
cloned [null,1,"",8,9,null]
set gone []
Cannot modify protected(set) readonly property Point::$x from global scope
Cannot access private property Point::$secret
cloned [null,1,"",8,9,null]
set gone []
["through",1,"",1,0.5,null]
Cannot modify readonly property Point::$x
through 1
