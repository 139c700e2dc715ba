--TEST--
Updates of what is unset: the order of their warnings, and what stays if the handler throws
--FILE--
<?php
function attempts() {
    try { $a .= 'A'; } catch (ErrorException) {}
    try { $b += 2; } catch (ErrorException) {}
    try { $c++; } catch (ErrorException) {}
    try { $d |= 4; } catch (ErrorException) {}
    try { $e .= 1.5; } catch (ErrorException) {}
    try { $f .= $unset; } catch (ErrorException) {}
    $g = 'g'; $h = 5;
    try { $g .= $unset; } catch (ErrorException) {}
    try { $h *= $unset; } catch (ErrorException) {}
    $list = [];
    try { $list[1] .= 'x'; } catch (ErrorException) {}
    $object = new stdClass;
    try { $object->p .= 'x'; } catch (ErrorException) {}
    try { $object->q += 1; } catch (ErrorException) {}
    echo json_encode(get_defined_vars()), "\n";
}
function orders() {
    $a = []; $a[1] += $u1;
    $a[2][1] += $u2;
    $b[1] += $u3;
    $o = new stdClass; $o->p += $u4;
    $o->rows[0][1] += $u5;
    $c += $u6;
}
set_error_handler(function ($level, $message) { echo $message, "\n"; });
orders();
set_error_handler(function ($level, $message) { throw new ErrorException($message); });
attempts();
class Traced { function __destruct() { echo count(debug_backtrace()), " frame\n"; } }
$box = SplFixedArray::fromArray([new Traced]);
unset($box[0]);
?>
--EXPECT--
Undefined array key 1
Undefined variable $u1
Undefined array key 2
Undefined array key 1
Undefined variable $u2
Undefined variable $b
Undefined array key 1
Undefined variable $u3
Undefined variable $u4
Undefined property: stdClass::$p
Undefined property: stdClass::$rows
Undefined array key 0
Undefined array key 1
Undefined variable $u5
Undefined variable $u6
Undefined variable $c
{"a":"A","b":2,"c":1,"d":4,"e":"1.5","f":"","g":"g","h":0,"list":[],"object":{"p":"x","q":1}}
1 frame
