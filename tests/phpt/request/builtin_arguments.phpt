--TEST--
Builtins check, coerce and name their arguments
--FILE--
<?php
function attempt(Closure $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}

attempt(fn() => str_repeat(12, '2'));
attempt(fn() => str_repeat(null, 2.0));
attempt(fn() => str_repeat('a', 1.5));
attempt(fn() => str_repeat('a', 'x'));
attempt(fn() => str_repeat([], 1));
attempt(fn() => str_repeat('a'));
attempt(fn() => trim('a', 'b', 'c'));
attempt(fn() => max());
attempt(fn() => str_pad(length: 3, string: 'a', pad_type: STR_PAD_LEFT));
attempt(fn() => str_pad(length: 3));
attempt(fn() => array_keys([1], strict: true));
attempt(fn() => array_merge([1], other: [2]));
attempt(fn() => array_merge([1], 2));
attempt(fn() => array_map('nothing', []));
attempt(fn() => fopen("a\0b", 'r'));
attempt(fn() => fclose('a'));
attempt(fn() => round(2.5));
attempt(function () { $text = 'a'; return sort($text); });
attempt(fn() => eval('declare(strict_types=1); return [sqrt(4), array_map("strlen", [12])];'));
attempt(fn() => eval('declare(strict_types=1); return strlen(12);'));
--EXPECTF--
"1212"

Deprecated: str_repeat(): Passing null to parameter #1 ($string) of type string is deprecated in %s on line 12
""

Deprecated: Implicit conversion from float 1.5 to int loses precision in %s on line 13
"a"
TypeError: str_repeat(): Argument #2 ($times) must be of type int, string given
TypeError: str_repeat(): Argument #1 ($string) must be of type string, array given
ArgumentCountError: str_repeat() expects exactly 2 arguments, 1 given
ArgumentCountError: trim() expects at most 2 arguments, 3 given
ArgumentCountError: max() expects at least 1 argument, 0 given
"  a"
ArgumentCountError: str_pad(): Argument #1 ($string) not passed
ArgumentCountError: array_keys(): Argument #2 ($filter_value) must be passed explicitly, because the default value is not known
ArgumentCountError: array_merge() does not accept unknown named parameters
TypeError: array_merge(): Argument #2 must be of type array, int given
TypeError: array_map(): Argument #1 ($callback) must be a valid callback or null, function "nothing" not found or invalid function name
ValueError: fopen(): Argument #1 ($filename) must not contain any null bytes
TypeError: fclose(): Argument #1 ($stream) must be of type resource, string given
3
TypeError: sort(): Argument #1 ($array) must be of type array, string given
[2,[2]]
TypeError: strlen(): Argument #1 ($string) must be of type string, int given
