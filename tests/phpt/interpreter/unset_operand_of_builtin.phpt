--TEST--
Builtins that PHP compiles away treat an unset variable in their own way
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
$null = null;
var_dump(array_key_exists($unset, ['' => 1]), array_key_exists($unset, [0]), array_key_exists($null, ['' => 1]));
$dynamic = 'array_key_exists';
var_dump($dynamic($unset, ['' => 1]));
set_error_handler(fn($level, $message) => throw new ErrorException($message));
try { call_user_func($unset); } catch (TypeError $e) { echo $e->getMessage(), "\n", $e->getPrevious()->getMessage(), "\n"; }
--EXPECT--
Undefined variable $unset
Undefined variable $unset
Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead
bool(true)
bool(false)
bool(true)
Undefined variable $unset
Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead
bool(true)
call_user_func(): Argument #1 ($callback) must be a valid callback, no array or string given
Undefined variable $unset
