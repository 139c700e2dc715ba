--TEST--
Typed properties that are references, writes through readonly objects, and weak coercion agree in every tier
--FILE--
<?php
final class Inner { public int $n = 0; public array $list = []; }
final class Outer
{
    public array $items = [];
    public int $count = 0;
    public int|float $wide = 0;
    public ?string $text = null;
    public string $letters = 'abc';
    public ?array $lazy = null;
    public private(set) mixed $guarded;
    public function __construct(public readonly mixed $inner) { $this->guarded = $inner; }
}
function attempt(callable $act) { try { return $act(); } catch (Error $e) { return explode(", called", $e->getMessage())[0]; } }
function bump(int|float &$x, $by) { $x += $by; }
function as_int($x): int { return $x; }
function as_float($x): float { return $x; }
function as_text($x): ?string { return $x; }
function as_flag($x): bool { return $x; }
function take_int(int $x) { return func_get_args(); }
function take_text(string $x) { return $x; }
set_error_handler(function ($level, $message) { echo $message, "\n"; });

function rounds(string $title, array $usual, array $odd, callable $act)
{
    echo "-- $title\n";
    foreach ($odd as $last) {
        for ($i = 0; $i < 400; $i++) {
            $result = $act($usual[$i % count($usual)]);
        }
        echo json_encode([$result, attempt(fn () => $act($last))], JSON_PRESERVE_ZERO_FRACTION), "\n";
    }
}

rounds('through readonly', [new Inner], [[], null, new ArrayObject], function ($inner) {
    $outer = new Outer($inner);
    if (!$inner instanceof ArrayObject) {
        $outer->inner->list[0] = $outer->guarded->n++;
    }
    return $inner;
});
rounds('subscript of readonly', [new ArrayObject], [[1], 'text'], function ($inner) {
    $outer = new Outer($inner);
    $outer->guarded[0] = 'x';
    $outer->inner[1] = 'y';
    return $inner;
});
rounds('shared reference', [1, 2], [0.5, PHP_INT_MAX], function ($by) {
    $outer = new Outer(null);
    $outer->wide = &$outer->count;
    $outer->wide++;
    bump($outer->count, $by);
    $outer->wide += $by;
    $outer->wide = $by;
    return $outer->count;
});
rounds('after array_pop', [[1]], [null, 'x'], function ($next) {
    $outer = new Outer(null);
    for ($i = 0; $i < 3; $i++) {
        $outer->items[] = $outer->lazy[] = $i;
        array_pop($outer->items);
        $outer->text .= $outer->letters[$i] = 'z';
    }
    $outer->items = $next;
    return $outer;
});
rounds('property', ['12', 7], ['1.5', '3 apples', 2.0, null], function ($value) {
    $outer = new Outer(null);
    return [$outer->count = $value, $outer->letters = $value];
});
rounds('int result', [4.0, PHP_INT_MAX - 1], [2.5, NAN, 1e19, -0.0], as_int(...));
rounds('float result', ['1.5', 3], ['x', ' 2 ', '1e3'], as_float(...));
rounds('string result', [1.5, 3], [NAN, null, 'same'], as_text(...));
rounds('bool result', [0, true, 2], [-1, false, null], as_flag(...));
rounds('int argument', ['12', 3], ['1e2', '9999999999999999999', ''], fn ($x) => take_int($x));
rounds('string argument', [str_repeat('ab', 3), 3], [[], 0.1], fn ($x) => take_text($x) . strrev($x));
--EXPECT--
-- through readonly
[{"n":400,"list":[399]},"Cannot indirectly modify private(set) property Outer::$guarded from global scope"]
[{"n":800,"list":[799]},"Cannot indirectly modify private(set) property Outer::$guarded from global scope"]
[{"n":1200,"list":[1199]},{}]
-- subscript of readonly
[{"0":"x","1":"y"},"Cannot indirectly modify private(set) property Outer::$guarded from global scope"]
[{"0":"x","1":"y"},"Cannot indirectly modify private(set) property Outer::$guarded from global scope"]
-- shared reference
Implicit conversion from float 1.5 to int loses precision
[2,"Cannot assign float to reference held by property Outer::$count of type int and property Outer::$wide of type int|float, as this would result in an inconsistent type conversion"]
[2,"Cannot assign float to reference held by property Outer::$count of type int"]
-- after array_pop
[{"items":[1],"count":0,"wide":0,"text":"zzz","letters":"zzz","lazy":[0,1,2],"guarded":null,"inner":null},"Cannot assign null to property Outer::$items of type array"]
[{"items":[1],"count":0,"wide":0,"text":"zzz","letters":"zzz","lazy":[0,1,2],"guarded":null,"inner":null},"Cannot assign string to property Outer::$items of type array"]
-- property
Implicit conversion from float-string "1.5" to int loses precision
[[7,"7"],[1,"1.5"]]
[[7,"7"],"Cannot assign string to property Outer::$count of type int"]
[[7,"7"],[2,"2"]]
[[7,"7"],"Cannot assign null to property Outer::$count of type int"]
-- int result
Implicit conversion from float 2.5 to int loses precision
[9223372036854775806,2]
[9223372036854775806,"as_int(): Return value must be of type int, float returned"]
[9223372036854775806,"as_int(): Return value must be of type int, float returned"]
[9223372036854775806,0]
-- float result
[3.0,"as_float(): Return value must be of type float, string returned"]
[3.0,2.0]
[3.0,1000.0]
-- string result
unexpected NAN value was coerced to string
["3","NAN"]
["3",null]
["3","same"]
-- bool result
[false,true]
[false,false]
[false,"as_flag(): Return value must be of type bool, null returned"]
-- int argument
[[3],[100]]
[[3],"take_int(): Argument #1 ($x) must be of type int, string given"]
[[3],"take_int(): Argument #1 ($x) must be of type int, string given"]
-- string argument
["33","take_text(): Argument #1 ($x) must be of type string, array given"]
["33","0.11.0"]
