--TEST--
A warning in hot top-level code runs a handler that changes its variables
--FILE--
<?php
set_error_handler(function ($level, $message) { $GLOBALS['step'] = 0.5; $GLOBALS['table'] = [9]; echo $message, "\n"; });
$table = range(0, 2499);
$step = 1;
for ($i = $sum = 0; $i < 2502; $i++) $sum += $table[$i] + $step;
var_dump($sum);
--EXPECT--
Undefined array key 2500
Undefined array key 2501
float(3126251)
