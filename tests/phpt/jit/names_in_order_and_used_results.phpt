--TEST--
Named arguments in their own order, and NoDiscard only where the result is unused
--FILE--
<?php
#[NoDiscard] function next_of($n) { return $n + 1; }
function traced($a, $b = 2) { $name = 'b'; return json_encode([$$name, func_get_args(), debug_backtrace()[0]['args']]); }
function work($value, $times) {
    $sum = next_of($times);
    (void) next_of($times);
    next_of($times);
    $day = new DateTimeImmutable('2020-01-01');
    $day->modify('+1 day');
    echo $sum, ' ', $day->modify(modifier: '+1 day')->format('d'), ' ', traced($value, b: $times), ' ';
    var_dump(in_array($value, [1, 2], strict: true));
    try {
        echo str_repeat(string: $value, times: $times), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), ' ', json_encode($error->getTrace()[0]['args']), "\n";
    }
}
set_error_handler(function ($level, $message) { echo substr($message, 0, 58), "\n"; });
foreach ([['1', 2], ['a', 3], [1, '2'], ['a', -1], [[], 1]] as [$value, $times]) work($value, $times);
?>
--EXPECT--
The return value of function next_of() should either be us
The return value of method DateTimeImmutable::modify() sho
3 02 [2,["1",2],["1",2]] bool(false)
11
The return value of function next_of() should either be us
The return value of method DateTimeImmutable::modify() sho
4 02 [3,["a",3],["a",3]] bool(false)
aaa
The return value of function next_of() should either be us
The return value of method DateTimeImmutable::modify() sho
3 02 ["2",[1,"2"],[1,"2"]] bool(true)
11
The return value of function next_of() should either be us
The return value of method DateTimeImmutable::modify() sho
0 02 [-1,["a",-1],["a",-1]] bool(false)
str_repeat(): Argument #2 ($times) must be greater than or equal to 0 ["a",-1]
The return value of function next_of() should either be us
The return value of method DateTimeImmutable::modify() sho
2 02 [1,[[],1],[[],1]] bool(false)
str_repeat(): Argument #1 ($string) must be of type string, array given [[],1]
