--TEST--
Chains of 50,000 operands compile without deep recursion
--FILE--
<?php
$a = 1;
foreach (['.' => 'strlen', '+' => 'abs', '&&' => 'intval'] as $operator => $measure)
    echo $measure(eval('return $a' . str_repeat(" $operator \$a", 49999) . ';')), "\n";
--EXPECT--
50000
50000
1
