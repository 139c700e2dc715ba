--TEST--
Each operator gives the same result for variables, references and constants
--FILE--
<?php
$values = [0, 1, -1, 7, -7, 63, 64, PHP_INT_MAX, PHP_INT_MIN, 0.0, -0.0, 2.5, NAN, '7', '7.0', '', null, true, []];
error_reporting(0);
foreach (['+', '-', '*', '/', '%', '<<', '>>', '&', '|', '^', '.', '===', '==', '<', '<=', '!='] as $op) {
    $forms = [eval("return fn(\$x, \$y) => \$x $op \$y;"), eval("return function (&\$x, &\$y) { return \$x $op \$y; };")];
    $forms[] = $op[0] === '=' || $op[0] === '!' || $op === '<' || $op === '<='
        ? eval("return function (\$x, \$y) { if (\$x $op \$y) return true; return false; };")
        : eval("return function (\$x, \$y) { \$a = [\$x]; \$a[0] $op= \$y; return \$a[0]; };");
    $digests = [];
    foreach ($forms as $form) {
        $text = '';
        foreach ($values as $x) {
            foreach ($values as $y) {
                try { $text .= var_export($form($x, $y), true); } catch (Error $e) { $text .= get_class($e); }
            }
        }
        $digests[] = crc32($text);
    }
    echo $op, ' ', implode(' ', $digests), "\n";
}
--EXPECT--
+ 198441105 198441105 198441105
- 280506052 280506052 280506052
* 3970878672 3970878672 3970878672
/ 1799999907 1799999907 1799999907
% 3876772030 3876772030 3876772030
<< 2360960475 2360960475 2360960475
>> 4199040763 4199040763 4199040763
& 2336575860 2336575860 2336575860
| 2751602393 2751602393 2751602393
^ 2633422481 2633422481 2633422481
. 1045171975 1045171975 1045171975
=== 3448405701 3448405701 3448405701
== 3100672732 3100672732 3100672732
< 2742872737 2742872737 2742872737
<= 2080704134 2080704134 2080704134
!= 3333358563 3333358563 3333358563
