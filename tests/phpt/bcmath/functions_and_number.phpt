--TEST--
bcmath's functions, and BcMath\Number with its operators
--FILE--
<?php
function show(string $code): void
{
    global $o, $p;
    try {
        $shown = str_replace("\n", '', preg_replace('/\n +/', ' ', var_export(eval("return $code;"), true)));
    } catch (Throwable $e) {
        $shown = $e::class . ': ' . $e->getMessage();
    }
    echo "$code => $shown", "\n";
}
set_error_handler(function ($level, $message) { echo "[$level] $message\n"; });
class_alias(BcMath\Number::class, "N");
array_map(show(...), explode("\n", <<<'CODE'
[bcadd('1.239', '-0.5', 2), bcadd('', '.5', 3), bcadd('-0.001', '0', 2), bcsub('5.', '+7', 1), bcmul('-1.25', '3.333', 4), bcadd('-', '.'), bcadd('99999999999999999999', '1')]
bcadd('1e3', '1')
bcadd('1', ' 1')
bcadd('1', '1', -1)
[bcdiv('1', '3', 20), bcdiv('-7', '2'), bcmod('-7.5', '2', 2), bcdivmod('10.7', '-3.1', 3), bccomp('1.001', '1', 2), bccomp('-0.001', '0', 3)]
bcdiv('1', '0.00')
bcmod('1', '0')
bcdivmod('1', '0')
[bcpow('1.1', '10', 5), bcpow('2', '-3', 5), bcpow('0', '0', 2), bcpow('-2', '3.00'), bcpow('-0.1', '3', 2), bcpow('-1', '1001')]
bcpow('0', '-1')
bcpow('2', '1.5')
bcpow('2', '9223372036854775808')
[bcpowmod('-5', '3', '7', 2), bcpowmod('5', '0', '1'), bcpowmod('5', '3', '-7')]
bcpowmod('5.1', '3', '7')
bcpowmod('5', '-3', '7')
bcpowmod('5', '3', '7.1')
bcpowmod('5', '3', '0')
[bcsqrt('2', 10), bcsqrt('0.0001', 1), bcsqrt('-0', 2), bcfloor('-1.5'), bcceil('-0.5'), bcceil('1.01')]
bcsqrt('-1')
array_map(fn($m) => bcround('-2.5', 0, $m) . bcround('1250', -2, $m) . ' ' . bcround('0.001', 1, $m) . ' ' . bcround('3', -3, $m), RoundingMode::cases())
[bcround('1.5', 3), bcround('15', PHP_INT_MIN), bcscale(3), bcadd('1', '1'), ini_get('bcmath.scale'), bcscale(0), ini_set('bcmath.scale', '-1')]
bcround('1', PHP_INT_MAX)
bcscale(-1)
$o = new N('-012.500')
implode(' ', [$o + 1, 2 - $o, $o * '1.5', $o / 3, $o / 5, $o % 4, $o ** 2, $o ** -2, $o ** -1, $o ** 0, -$o, $o->sqrt(...) ? 1 : 0, new N(2)->sqrt(), new N('6.2500')->sqrt(), new N(1) / 8, new N('0.0') / 3])
implode(' ', [$o->add(1, 1), $o->mul('0.11', 2), $o->div(7, 3), $o->mod(4, 0), ...$o->divmod('0.7'), $o->pow(3, 1), $o->floor(), $o->ceil(), $o->round(), $o->round(5), $o->round(-1), $o->compare('-12.5001', 2), new N(5)->powmod(3, 7, 2)])
[$o == '-12.5', $o < 0, 1 <=> $o, $o == 'x', $o > 'x', $o == null, $o == [], (bool) new N('0.0'), new N(0) == false, $o->value, $o->scale, isset($o->scale), empty(new N(0)->value), (array) $o, json_encode($o)]
[$o == 1.5, $o < 1.0, (string) ($o + 1.0), (string) ($o + true)]
(string) ($o + 1.5)
$o + null
$o + []
$o + 'x'
'x' + $o
$o << 1
(int) $o
(float) $o
$o / 0
$o % 0
$o ** '0.5'
$o->pow('0.5')
$o ** '99999999999999999999'
$o->add('x')
$o->add(1, -1)
$o->sqrt()
$o->powmod(1, 2)
new N(1)->powmod('1.5', 2)
new N(1)->powmod(-1, 2)
new N(1)->powmod(1, '2.5')
new N('x')
$o->value = 1
$o->other = 1
(function () use ($o) { unset($o->scale); })()
$o->__construct(1)
[serialize($o), (string) unserialize(serialize($o)), (string) clone $o]
unserialize('O:13:"BcMath\Number":1:{s:5:"value";s:1:"x";}')
(function () { $n = new N('0.5'); for ($i = 0; $i < 3000; $i++) { $n++; $n = $n * 1 + 2; $n -= 1; --$n; } return "$n"; })()
CODE));
--EXPECTF--
[bcadd('1.239', '-0.5', 2), bcadd('', '.5', 3), bcadd('-0.001', '0', 2), bcsub('5.', '+7', 1), bcmul('-1.25', '3.333', 4), bcadd('-', '.'), bcadd('99999999999999999999', '1')] => array ( 0 => '0.73', 1 => '0.500', 2 => '0.00', 3 => '-2.0', 4 => '-4.1662', 5 => '0', 6 => '100000000000000000000',)
bcadd('1e3', '1') => ValueError: bcadd(): Argument #1 ($num1) is not well-formed
bcadd('1', ' 1') => ValueError: bcadd(): Argument #2 ($num2) is not well-formed
bcadd('1', '1', -1) => ValueError: bcadd(): Argument #3 ($scale) must be between 0 and 2147483647
[bcdiv('1', '3', 20), bcdiv('-7', '2'), bcmod('-7.5', '2', 2), bcdivmod('10.7', '-3.1', 3), bccomp('1.001', '1', 2), bccomp('-0.001', '0', 3)] => array ( 0 => '0.33333333333333333333', 1 => '-3', 2 => '-1.50', 3 =>  array ( 0 => '-3', 1 => '1.400', ), 4 => 0, 5 => -1,)
bcdiv('1', '0.00') => DivisionByZeroError: Division by zero
bcmod('1', '0') => DivisionByZeroError: Modulo by zero
bcdivmod('1', '0') => DivisionByZeroError: Division by zero
[bcpow('1.1', '10', 5), bcpow('2', '-3', 5), bcpow('0', '0', 2), bcpow('-2', '3.00'), bcpow('-0.1', '3', 2), bcpow('-1', '1001')] => array ( 0 => '2.59374', 1 => '0.12500', 2 => '1.00', 3 => '-8', 4 => '0.00', 5 => '-1',)
bcpow('0', '-1') => DivisionByZeroError: Negative power of zero
bcpow('2', '1.5') => ValueError: bcpow(): Argument #2 ($exponent) cannot have a fractional part
bcpow('2', '9223372036854775808') => ValueError: bcpow(): Argument #2 ($exponent) is too large
[bcpowmod('-5', '3', '7', 2), bcpowmod('5', '0', '1'), bcpowmod('5', '3', '-7')] => array ( 0 => '-6.00', 1 => '0', 2 => '6',)
bcpowmod('5.1', '3', '7') => ValueError: bcpowmod(): Argument #1 ($num) cannot have a fractional part
bcpowmod('5', '-3', '7') => ValueError: bcpowmod(): Argument #2 ($exponent) must be greater than or equal to 0
bcpowmod('5', '3', '7.1') => ValueError: bcpowmod(): Argument #3 ($modulus) cannot have a fractional part
bcpowmod('5', '3', '0') => DivisionByZeroError: Modulo by zero
[bcsqrt('2', 10), bcsqrt('0.0001', 1), bcsqrt('-0', 2), bcfloor('-1.5'), bcceil('-0.5'), bcceil('1.01')] => array ( 0 => '1.4142135623', 1 => '0.0', 2 => '0.00', 3 => '-2', 4 => '0', 5 => '2',)
bcsqrt('-1') => ValueError: bcsqrt(): Argument #1 ($num) must be greater than or equal to 0
array_map(fn($m) => bcround('-2.5', 0, $m) . bcround('1250', -2, $m) . ' ' . bcround('0.001', 1, $m) . ' ' . bcround('3', -3, $m), RoundingMode::cases()) => array ( 0 => '-31300 0.0 0', 1 => '-21200 0.0 0', 2 => '-21200 0.0 0', 3 => '-31300 0.0 0', 4 => '-21200 0.0 0', 5 => '-31300 0.1 1000', 6 => '-31200 0.0 0', 7 => '-21300 0.1 1000',)
[bcround('1.5', 3), bcround('15', PHP_INT_MIN), bcscale(3), bcadd('1', '1'), ini_get('bcmath.scale'), bcscale(0), ini_set('bcmath.scale', '-1')] => array ( 0 => '1.500', 1 => '0', 2 => 0, 3 => '2.000', 4 => '3', 5 => 3, 6 => false,)
bcround('1', PHP_INT_MAX) => ValueError: bcround(): Argument #2 ($precision) must be between -9223372036854775808 and 2147483647
bcscale(-1) => ValueError: bcscale(): Argument #1 ($scale) must be between 0 and 2147483647
$o = new N('-012.500') => \BcMath\Number::__set_state(array( 'value' => '-12.500', 'scale' => 3,))
implode(' ', [$o + 1, 2 - $o, $o * '1.5', $o / 3, $o / 5, $o % 4, $o ** 2, $o ** -2, $o ** -1, $o ** 0, -$o, $o->sqrt(...) ? 1 : 0, new N(2)->sqrt(), new N('6.2500')->sqrt(), new N(1) / 8, new N('0.0') / 3]) => '-11.500 14.500 -18.7500 -4.1666666666666 -2.500 -0.500 156.250000 0.0064 -0.080 1 12.500 1 1.4142135623 2.5000 0.125 0.0'
implode(' ', [$o->add(1, 1), $o->mul('0.11', 2), $o->div(7, 3), $o->mod(4, 0), ...$o->divmod('0.7'), $o->pow(3, 1), $o->floor(), $o->ceil(), $o->round(), $o->round(5), $o->round(-1), $o->compare('-12.5001', 2), new N(5)->powmod(3, 7, 2)]) => '-11.5 -1.37 -1.785 0 -17 -0.600 -1953.1 -13 -12 -13 -12.50000 -10 0 6.00'
[$o == '-12.5', $o < 0, 1 <=> $o, $o == 'x', $o > 'x', $o == null, $o == [], (bool) new N('0.0'), new N(0) == false, $o->value, $o->scale, isset($o->scale), empty(new N(0)->value), (array) $o, json_encode($o)] => array ( 0 => true, 1 => true, 2 => 1, 3 => false, 4 => false, 5 => false, 6 => false, 7 => false, 8 => true, 9 => '-12.500', 10 => 3, 11 => true, 12 => true, 13 =>  array ( 'value' => '-12.500', 'scale' => 3, ), 14 => '{"value":"-12.500","scale":3}',)
[8192] Implicit conversion from float 1.5 to int loses precision
[$o == 1.5, $o < 1.0, (string) ($o + 1.0), (string) ($o + true)] => array ( 0 => false, 1 => true, 2 => '-11.500', 3 => '-11.500',)
[8192] Implicit conversion from float 1.5 to int loses precision
(string) ($o + 1.5) => '-11.500'
$o + null => TypeError: Unsupported operand types: BcMath\Number + null
$o + [] => TypeError: Unsupported operand types: BcMath\Number + array
$o + 'x' => ValueError: Right string operand cannot be converted to BcMath\Number
'x' + $o => ValueError: Left string operand cannot be converted to BcMath\Number
$o << 1 => TypeError: Unsupported operand types: BcMath\Number << int
[2] Object of class BcMath\Number could not be converted to int
(int) $o => 1
[2] Object of class BcMath\Number could not be converted to float
(float) $o => 1.0
$o / 0 => DivisionByZeroError: Division by zero
$o % 0 => DivisionByZeroError: Modulo by zero
$o ** '0.5' => ValueError: exponent cannot have a fractional part
$o->pow('0.5') => ValueError: BcMath\Number::pow(): Argument #1 ($exponent) exponent cannot have a fractional part
$o ** '99999999999999999999' => ValueError: exponent is too large
$o->add('x') => ValueError: BcMath\Number::add(): Argument #1 ($num) is not well-formed
$o->add(1, -1) => ValueError: BcMath\Number::add(): Argument #2 ($scale) must be between 0 and 2147483647
$o->sqrt() => ValueError: Base number must be greater than or equal to 0
$o->powmod(1, 2) => ValueError: Base number cannot have a fractional part
new N(1)->powmod('1.5', 2) => ValueError: BcMath\Number::powmod(): Argument #1 ($exponent) cannot have a fractional part
new N(1)->powmod(-1, 2) => ValueError: BcMath\Number::powmod(): Argument #1 ($exponent) must be greater than or equal to 0
new N(1)->powmod(1, '2.5') => ValueError: BcMath\Number::powmod(): Argument #2 ($modulus) cannot have a fractional part
new N('x') => ValueError: BcMath\Number::__construct(): Argument #1 ($num) is not well-formed
$o->value = 1 => Error: Cannot modify readonly property BcMath\Number::$value
$o->other = 1 => Error: Cannot create dynamic property BcMath\Number::$other
(function () use ($o) { unset($o->scale); })() => Error: Cannot unset readonly property BcMath\Number::$scale
$o->__construct(1) => Error: Cannot modify readonly property BcMath\Number::$value
[serialize($o), (string) unserialize(serialize($o)), (string) clone $o] => array ( 0 => 'O:13:"BcMath\\Number":1:{s:5:"value";s:7:"-12.500";}', 1 => '-12.500', 2 => '-12.500',)
unserialize('O:13:"BcMath\Number":1:{s:5:"value";s:1:"x";}') => Exception: Invalid serialization data for BcMath\Number object
(function () { $n = new N('0.5'); for ($i = 0; $i < 3000; $i++) { $n++; $n = $n * 1 + 2; $n -= 1; --$n; } return "$n"; })() => '3000.5'
