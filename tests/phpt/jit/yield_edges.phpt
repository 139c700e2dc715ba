--TEST--
A yield whose old value throws as it goes, and keys past the largest
--FILE--
<?php
class Noisy {
    function __construct(public $name) {}
    function __destruct() {
        echo "$this->name ";
        if ($this->name == 'first') throw new Exception;
    }
}
function pairs() {
    yield 0 => new Noisy('first');
    yield new Noisy('key') => new Noisy('second');
}
function past_the_largest_key() {
    yield PHP_INT_MAX => 0;
    yield 0;
    yield 0;
}
function consume() {
    try {
        foreach (pairs() as $value) $value = 0;
    } catch (Exception) {
        echo 'caught ';
    }
}
for ($i = 0; $i < 4; $i++) {
    consume();
    foreach (past_the_largest_key() as $key => $value) echo " $key";
    echo "\n";
}
?>
--EXPECT--
first second key caught  9223372036854775807 -9223372036854775808 -9223372036854775807
first second key caught  9223372036854775807 -9223372036854775808 -9223372036854775807
first second key caught  9223372036854775807 -9223372036854775808 -9223372036854775807
first second key caught  9223372036854775807 -9223372036854775808 -9223372036854775807
