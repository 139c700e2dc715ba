--TEST--
Each binary operator on each pair of types
--FILE--
<?php
$log = '';
set_error_handler(function ($level, $message) use (&$log) { $log .= "[$message]"; });
$values = [null, true, false, 0, -3, 64, PHP_INT_MAX, PHP_INT_MIN, 1.5, -0.0, 1e30, NAN, INF, '', '0', '7', ' 1e3 ', '2.5x',
    'abc', '9223372036854775808', '9223372036854775809', [], [1], new stdClass];
$operators = [
    '+' => fn($a, $b) => $a + $b, '-' => fn($a, $b) => $a - $b, '*' => fn($a, $b) => $a * $b, '/' => fn($a, $b) => $a / $b,
    '%' => fn($a, $b) => $a % $b, '**' => fn($a, $b) => $a ** $b, '<<' => fn($a, $b) => $a << $b, '>>' => fn($a, $b) => $a >> $b,
    '&' => fn($a, $b) => $a & $b, '|' => fn($a, $b) => $a | $b, '^' => fn($a, $b) => $a ^ $b, '.' => fn($a, $b) => $a . $b,
    '==' => fn($a, $b) => $a == $b, '===' => fn($a, $b) => $a === $b, '<' => fn($a, $b) => $a < $b,
    '>=' => fn($a, $b) => $a >= $b, '<=>' => fn($a, $b) => $a <=> $b, 'xor' => fn($a, $b) => $a xor $b,
    '++' => fn($a) => ++$a, '--' => fn($a) => --$a, '~' => fn($a) => ~$a,
    'cast' => fn($a) => [(int) $a, (float) $a, (bool) $a, (array) $a, (string) $a],
];
foreach ($operators as $name => $operator) {
    $log = '';
    foreach ($values as $a) {
        foreach ($values as $b) {
            try {
                $result = var_export($operator($a, $b), true);
            } catch (Error $error) {
                $result = $error->getMessage();
            }
            $log .= "$result\n";
        }
    }
    echo "$name ", md5($log), "\n";
}
--EXPECT--
+ 5e5de0aaf5c3056938a10379e2cd6a9c
- 28d854e2a0bb19ceee80473c58f239ab
* 2740a02475f2ebbbcc79d0d23fb0ca9d
/ c161c0d953d8348410de4ac54f943eb9
% 3246cf7fec401497b63b4b4f95801d09
** bc6ec68f7d28f12c226577bff7f4e4a5
<< 9e99b86ee3e0e895bcbf8f8b6fe3db12
>> f86917f5084f023a8b549d151535df3f
& d377e3bb2aae30c055028cd4dd50fb46
| 332cadff0fe8a89e85a22e3302765e66
^ 07a070594d2d5633f37ef0dc8de743f7
. 51375f04a02d4f6a1c3ef950ce577ee1
== 7e48ac974ec13dd953d83560a278bfe0
=== 714b6838fefa6986013958a3729eff5a
< 20276cf4cb09666f73f465c841aaa046
>= 97eee024a869ae6186a1d61d06b73f6f
<=> 980ba38b7d92d71b7debddbe9464b621
xor bb3c2e9ce5dc12a404d9303d98ec99eb
++ 8e0af9809845ce541d60588c5f019109
-- dc78257fd82e240b4bfb5797914e06b7
~ b9cc078fe77359c190f3e998b30bead5
cast 58969ed2f46be66b63a210b6d63bf78c
