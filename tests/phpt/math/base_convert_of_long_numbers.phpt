--TEST--
base_convert keeps all the digits of a number beyond the integers
--FILE--
<?php
echo base_convert('1' . str_repeat('0', 20), 16, 2), "\n", strlen(base_convert(str_repeat('z', 190), 36, 2)), "\n";
--EXPECT--
100000000000000000000000000000000000000000000000000000000000000000000000000000000
983
