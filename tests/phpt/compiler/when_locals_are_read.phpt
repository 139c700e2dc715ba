--TEST--
Builtins that PHP runs as operators read locals last, and a checked return reads twice
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "$message\n"; });
function operators($a, $text)
{
    var_dump(max($a, $a = 1), substr($text, strlen($text = 'xy') - 1), min($a, $a = 9, 20));
    var_dump(in_array($unset, [$other]));
}
operators(5, 'abcdef');
function checked(): ?int { return $unset; }
checked();
set_error_handler(fn() => print count(debug_backtrace()) . " calls\n");
function length($text) { return strlen($text); }
length(null);
--EXPECT--
int(1)
string(1) "y"
int(1)
Undefined variable $other
Undefined variable $unset
bool(true)
Undefined variable $unset
Undefined variable $unset
2 calls
