--TEST--
Floats as keys and integer operands, globals by name, spreads and builtin containers agree in every tier
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
function rounds(string $title, array $usual, array $odd, callable $act)
{
    echo "-- $title\n";
    foreach ($odd as $last) {
        for ($i = 0; $i < 400; $i++) {
            $result = $act($usual[$i % count($usual)]);
        }
        try {
            echo json_encode([$result, $act($last)]), "\n";
        } catch (Throwable $e) {
            echo $e->getMessage(), "\n";
        }
    }
}
final class Noisy { public function __destruct() { echo "gone\n"; } }

rounds('float key', [1.0, 2], [1.5, -0.0, 7.0, NAN], function ($key) {
    $list = ['a', 'b', 'c'];
    $found = $list[$key] ?? 'none';
    $list[$key] = 'new';
    return [$found, $list];
});
rounds('bool key', [true, false], [null, 2], function ($key) {
    $list = [];
    $list[$key][] = 1;
    return $list;
});
rounds('float operand', [9.0, 4], [2.5, 0.0, -1.0, 1e19], fn ($x) => [$x & 5, $x | 2, 20 % $x, 1 << $x]);
rounds('digit in string', [3, 0], [10, -1], function ($digit) {
    $text = 'abc';
    $text[1] = $digit;
    return $text;
});
rounds('globals', [1, 2], [null, 'unset'], function ($value) {
    $GLOBALS['kept'] = $value;
    $GLOBALS['list'][0] = $GLOBALS['kept'];
    if ($value === 'unset') {
        unset($GLOBALS['kept']);
    }
    return [$GLOBALS['kept'], $GLOBALS['list'], $GLOBALS['never'] ?? 0, isset($_GET['x']), $_SERVER['argc']];
});
$moved = ['a' => 1, 'b' => 2];
next($moved);
$bound = ['a' => 1];
$alias = &$bound['a'];
rounds('spread', [['a' => 1, 'b' => 2]], [$moved, $bound, [5 => 'x']], function ($old) {
    $same = [...$old];
    $new = [...$old, 'a' => 9, ...['c' => 3], 4];
    return [key($same), $same, $new, $old];
});
$keys = [new stdClass, new stdClass];
rounds('object keys', $keys, [new stdClass, 'text'], function ($key) use ($keys) {
    $storage = new SplObjectStorage;
    $weak = new WeakMap;
    $storage[$keys[0]] = $storage[$keys[1]] = $weak[$keys[1]] = 1;
    $weak[$keys[0]] = [2];
    return [isset($storage[$key]), $weak[$key] ?? null, $storage[$key]];
});
rounds('overwriting', [1], [true], function ($noisy) {
    $object = new ArrayObject;
    $object[] = $noisy === true ? new Noisy : 0;
    $object[0] = 'after';
    return [$object[0], $object[(int) ($noisy === true)]];
});
--EXPECT--
-- float key
Implicit conversion from float 1.5 to int loses precision
Implicit conversion from float 1.5 to int loses precision
[["c",["a","b","new"]],["b",["a","new","c"]]]
[["c",["a","b","new"]],["a",["new","b","c"]]]
[["c",["a","b","new"]],["none",{"0":"a","1":"b","2":"c","7":"new"}]]
The float NAN is not representable as an int, cast occurred
Implicit conversion from float NAN to int loses precision
The float NAN is not representable as an int, cast occurred
Implicit conversion from float NAN to int loses precision
[["c",["a","b","new"]],["a",["new","b","c"]]]
-- bool key
Using null as an array offset is deprecated, use an empty string instead
[[[1]],{"":[1]}]
[[[1]],{"2":[1]}]
-- float operand
Implicit conversion from float 2.5 to int loses precision
Implicit conversion from float 2.5 to int loses precision
Implicit conversion from float 2.5 to int loses precision
Implicit conversion from float 2.5 to int loses precision
[[4,6,0,16],[0,2,0,4]]
Modulo by zero
Bit shift by negative number
The float 1.0E+19 is not representable as an int, cast occurred
The float 1.0E+19 is not representable as an int, cast occurred
The float 1.0E+19 is not representable as an int, cast occurred
The float 1.0E+19 is not representable as an int, cast occurred
Bit shift by negative number
-- digit in string
Only the first byte will be assigned to the string offset
["a0c","a1c"]
Only the first byte will be assigned to the string offset
["a0c","a-c"]
-- globals
[[2,[2],0,false,1],[null,[null],0,false,1]]
Undefined global variable $kept
[[2,[2],0,false,1],[null,["unset"],0,false,1]]
-- spread
[["a",{"a":1,"b":2},{"a":9,"b":2,"c":3,"0":4},{"a":1,"b":2}],["a",{"a":1,"b":2},{"a":9,"b":2,"c":3,"0":4},{"a":1,"b":2}]]
[["a",{"a":1,"b":2},{"a":9,"b":2,"c":3,"0":4},{"a":1,"b":2}],["a",{"a":1},{"a":9,"c":3,"0":4},{"a":1}]]
[["a",{"a":1,"b":2},{"a":9,"b":2,"c":3,"0":4},{"a":1,"b":2}],[0,["x"],{"0":"x","a":9,"c":3,"1":4},{"5":"x"}]]
-- object keys
Object not found
SplObjectStorage::offsetExists(): Argument #1 ($object) must be of type object, string given
-- overwriting
gone
Undefined array key 1
[["after","after"],["after",null]]
