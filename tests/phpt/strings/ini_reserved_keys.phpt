--TEST--
A reserved word is an ini key only where spaces indent it
--FILE--
<?php
var_dump(parse_ini_string("[s]\n  true = yes"), @parse_ini_string('true = yes'));
--EXPECT--
array(1) {
  ["true"]=>
  string(1) "1"
}
bool(false)
