--TEST--
A return value whose coercion throws from the error handler fails its type too
--FILE--
<?php
function whole($number): int { return $number; }
set_error_handler(fn ($level, $message) => throw new ErrorException($message));
try {
    whole(0.5);
} catch (TypeError $error) {
    echo $error->getMessage(), "\n", $error->getPrevious()->getMessage(), "\n";
}
--EXPECT--
whole(): Return value must be of type int, float returned
Implicit conversion from float 0.5 to int loses precision
