--TEST--
Settings are checked, changed and restored
--INI--
precision=10
error_reporting=E_ALL & ~E_NOTICE
disable_functions=soundex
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

attempt(fn() => [ini_set('precision', '3'), (string) M_PI, ini_set('precision', '-2'), ini_get('precision')]);
ini_restore('precision');
attempt(fn() => [ini_get('precision'), ini_set('short_open_tag', '0'), ini_get('no.such')]);
attempt(fn() => error_reporting() === (E_ALL & ~E_NOTICE));
foreach (['1k', ' 0x10M', '-3', '010', '1 G', '', '2x', 'k', '1kb'] as $quantity) {
    attempt(fn() => ini_parse_quantity($quantity));
}
attempt(fn() => [function_exists('soundex'), function_exists('metaphone')]);
--EXPECTF--
["10","3.14",false,"3"]
["10",false,false]
true
1024
16777216
-3
8
1073741824
0

Warning: Invalid quantity "2x": unknown multiplier "x", interpreting as "2" for backwards compatibility in %s on line 16
2

Warning: Invalid quantity "k": no valid leading digits, interpreting as "0" for backwards compatibility in %s on line 16
0

Warning: Invalid quantity "1kb": unknown multiplier "b", interpreting as "1" for backwards compatibility in %s on line 16
1
[false,true]
