--TEST--
An empty string is not uuencoded, but the encoding of one is
--FILE--
<?php
set_error_handler(function (int $level, string $message) {
    echo $message, "\n";
});
var_dump(convert_uudecode(''), convert_uudecode("`\n"));
--EXPECT--
convert_uudecode(): Argument #1 ($data) is not a valid uuencoded string
bool(false)
string(0) ""
