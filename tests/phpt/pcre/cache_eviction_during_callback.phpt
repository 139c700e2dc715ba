--TEST--
A pattern outlives its eviction from the cache while its callback runs
--FILE--
<?php
echo preg_replace_callback('/(?<digit>\d)/', function (array $match) {
    $hits = 0;
    for ($i = 0; $i < 5000; $i++) $hits += preg_match("/^$match[digit]-$i$/", '1-7');
    return "[$hits]";
}, 'a1b2c'), "\n";
--EXPECT--
a[1]b[0]c
