--TEST--
The decoder reports the first fault that PHP's does
--FILE--
<?php
$texts = ['', '[1}', '[1,]', "[1 \"\x01\"]", "\"\xFF\"", '"\ud800x"', '"open', '{"\u0000a":1}', '[[[1]]]', '01', '-0', '1e999', 'TRUE', '9223372036854775808', '-9223372036854775808'];
foreach ($texts as $text) {
    echo var_export(json_decode($text, depth: 3), true), ' ', json_last_error(), "\n";
}
?>
--EXPECT--
NULL 4
NULL 2
NULL 4
NULL 3
NULL 5
NULL 10
NULL 3
NULL 9
NULL 1
NULL 4
0 0
INF 0
NULL 4
9.223372036854776E+18 0
-9223372036854775807-1 0
