--TEST--
Literal arguments of Deprecated give the same messages and errors as computed ones
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
#[Deprecated('old', '1.0')] function a() {}
#[Deprecated(since: '2', message: '')] function b() {}
#[Deprecated('x', since: 3)] function c() {}
#[Deprecated('x', message: 'y')] function d() {}
#[Deprecated('x', 'y', 'z')] function e() {}
#[Deprecated(other: 'x')] function f() {}
class A { #[Deprecated(message: 'gone')] static function g() {} }
foreach (['a', 'b', 'c', 'd', 'e', 'f', 'A::g'] as $function) {
    try {
        $function();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
Function a() is deprecated since 1.0, old
Function b() is deprecated since 2
Function c() is deprecated since 3, x
Named parameter $message overwrites previous argument
Deprecated::__construct() expects at most 2 arguments, 3 given
Unknown named parameter $other
Method A::g() is deprecated, gone
