--TEST--
Constants are defined once, by a case-blind namespace, and may be deprecated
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

$list = [1, [2]];
$alias = &$list[1][0];
define('Space\FROZEN', $list);
$alias = 3;
attempt(fn() => [constant('space\FROZEN'), defined('Space\frozen'), constant('\tRue')]);
attempt(fn() => define('PHP_EOL', 1));
attempt(fn() => define('A::B', 1));
attempt(fn() => constant('MISSING'));
attempt(fn() => [defined('ArrayObject::ARRAY_AS_PROPS'), constant('ArrayObject::MISSING')]);
#[Deprecated('use 2')] const OLD = 1;
attempt(fn() => [defined('OLD'), OLD, OLD, E_STRICT]);
attempt(fn() => array_keys(get_defined_constants(true)['user']));
--EXPECTF--
[[1,[2]],false,true]

Warning: Constant PHP_EOL already defined, this will be an error in PHP 9 in %s on line 16
false
ValueError: define(): Argument #1 ($constant_name) cannot be a class constant
Error: Undefined constant "MISSING"
Error: Undefined constant ArrayObject::MISSING

Deprecated: Constant OLD is deprecated, use 2 in %s on line 21

Deprecated: Constant OLD is deprecated, use 2 in %s on line 21

Deprecated: Constant E_STRICT is deprecated since 8.4, the error level was removed in %s on line 21
[true,1,1,2048]
["Space\\FROZEN","OLD"]
