--TEST--
The printf family's padding, rounding and errors
--FILE--
<?php
printf("[%5s|%-5s|%'*6.2s|%05d|%+d|%u|%x|%b|%c]\n", 'a', 'b', 'cde', -42, 7, -1, 255, 5, 65);
printf("[%.2f|%.0f|%.0f|%.20f|%e|%.3g|%G|%10.3f]\n", 1.005, 0.5, 1.5, 0.1, 1234.5, 0.00001234, 1e20, -M_PI);
printf("[%2\$s %1\$s|%%|%3\$*4\$d]\n", 'a', 'b', 3, 4);
foreach (['%d %d', '%y', '%', '%0$s'] as $format) {
    try {
        sprintf($format, 1);
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
echo json_encode(sscanf('age: 25 ff bob', 'age: %d %x %[a-z]')), "\n";
--EXPECT--
[    a|b    |****cd|-0042|+7|18446744073709551615|ff|101|A]
[1.00|0|2|0.10000000000000000555|1.234500e+3|1.23e-5|1.0E+20|    -3.142]
[b a|%|   3]
ArgumentCountError: 3 arguments are required, 2 given
ValueError: Unknown format specifier "y"
ValueError: Missing format specifier at end of string
ValueError: Argument number specifier must be greater than zero and less than 2147483647
[25,255,"bob"]
