--TEST--
round, number_format and base conversion
--FILE--
<?php
foreach (RoundingMode::cases() as $mode) {
    echo $mode->name, ' ', json_encode([round(2.5, 0, $mode), round(-0.285, 2, $mode), round(1250, -2, $mode)]), "\n";
}
echo number_format(-1234567.891, 2), ' ', number_format(-0.001, 2), ' ', number_format(PHP_INT_MAX, -1, ',', ' '), "\n";
var_dump(hexdec('ffffffffffffffff'), base_convert('zz', 36, 2), dechex(-1), intval('0b11', 0), abs(PHP_INT_MIN));
--EXPECT--
HalfAwayFromZero [3,-0.29,1300]
HalfTowardsZero [2,-0.28,1200]
HalfEven [2,-0.28,1200]
HalfOdd [3,-0.29,1300]
TowardsZero [2,-0.28,1200]
AwayFromZero [3,-0.29,1300]
NegativeInfinity [2,-0.29,1200]
PositiveInfinity [3,-0.28,1300]
-1,234,567.89 0.00 9 223 372 036 854 775 810
float(1.8446744073709552E+19)
string(11) "10100001111"
string(16) "ffffffffffffffff"
int(3)
float(9.223372036854776E+18)
