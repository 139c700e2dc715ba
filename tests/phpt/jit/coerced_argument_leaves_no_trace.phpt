--TEST--
A string that a builtin made of its argument is not released again with the frame
--FILE--
<?php
function steps($number) { yield strlen(substr($number, 1)); }
$kept = [];
for ($i = 1000; $i < 1600; $i++) {
    foreach (steps($i) as $length) $kept[] = "n$i";
    $kept[] = "m$i";
}
echo md5(implode($kept)), "\n";
--EXPECT--
6897b88e6f33a3a8edf0ad22df8ed0c4
