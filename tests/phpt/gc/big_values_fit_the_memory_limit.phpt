--TEST--
Strings and arrays can grow to nearly all of memory_limit
--FILE--
<?php
ini_set('memory_limit', '64M');
$text = str_repeat('x', 58 << 20);
var_dump(strlen($text));
$text = null;
for ($list = []; count($list) < 1000000;)
    $list[] = 1;
$text = str_repeat('x', 30 << 20);
var_dump(count($list));
--EXPECT--
int(60817408)
int(1000000)
