--TEST--
ini_set takes scalars and null, and no object, even one that has a text
--FILE--
<?php
foreach ([[], new Exception(), STDIN, 7.0, null] as $value) {
    try {
        ini_set('user_agent', $value);
        var_dump(ini_get('user_agent'));
    } catch (TypeError $e) {
        echo $e->getMessage(), "\n";
    }
}
--EXPECT--
ini_set(): Argument #2 ($value) must be of type string|int|float|bool|null
ini_set(): Argument #2 ($value) must be of type string|int|float|bool|null
ini_set(): Argument #2 ($value) must be of type string|int|float|bool|null
string(1) "7"
string(0) ""
