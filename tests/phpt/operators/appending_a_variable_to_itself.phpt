--TEST--
A variable that is appended to itself is converted once, and twice if it is a reference
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "[$message]"; });
class Text { function __toString() { echo '[called]'; return 'text'; } }
function doubled($plain, $bound) {
    $plain .= $plain;
    echo "$plain\n";
    $alias = &$bound;
    $bound .= $bound;
    echo "$bound\n";
}
foreach ([NAN, [], new Text, 12, null] as $value) doubled($value, $value);
--EXPECT--
[unexpected NAN value was coerced to string]NANNAN
[unexpected NAN value was coerced to string][unexpected NAN value was coerced to string]NANNAN
[Array to string conversion]ArrayArray
[Array to string conversion][Array to string conversion]ArrayArray
[called]texttext
[called][called]texttext
1212
1212


