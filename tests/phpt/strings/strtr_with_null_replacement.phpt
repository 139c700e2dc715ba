--TEST--
strtr takes an explicit null as an empty replacement, with a deprecation
--FILE--
<?php
set_error_handler(fn ($level, $message) => print("$message\n"));
var_dump(strtr('cab', 'ab', null));
--EXPECT--
strtr(): Passing null to parameter #3 ($to) of type ?string is deprecated
string(3) "cab"
