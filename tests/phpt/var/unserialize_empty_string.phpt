--TEST--
An empty string unserializes to false without a warning
--FILE--
<?php
var_dump(unserialize(''));
--EXPECT--
bool(false)
