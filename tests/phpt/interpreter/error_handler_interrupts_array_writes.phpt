--TEST--
An error handler that drops or grows the array in the middle of a write
--FILE--
<?php
function attempt(string $label, Closure $handler, Closure $write) {
    global $a;
    $a = ['x' => ['y' => str_repeat('v', 3)], 'f' => false];
    set_error_handler($handler);
    $write();
    restore_error_handler();
    echo $label, ': ', json_encode($a), "\n";
}
$drop = function () { $GLOBALS['a'] = null; };
$watch = function ($level, $message) { echo "($message) "; };
foreach (['watch' => $watch, 'drop' => $drop] as $name => $handler) {
    attempt("$name missing key", $handler, function () { global $a; $a['x']['new'] .= 'z'; });
    attempt("$name increment", $handler, function () { global $a; $a['x']['new']++; });
    attempt("$name unset key", $handler, function () { global $a; $a['x'][$unset] = 1; });
    attempt("$name float key", $handler, function () { global $a; $a['x'][1.5][] = 1; });
    attempt("$name false", $handler, function () { global $a; $a['f'][] = 1; });
    attempt("$name string offset", $handler, function () { global $a; $a['x']['y'][1] = 'long'; });
}
--EXPECT--
(Undefined array key "new") watch missing key: {"x":{"y":"vvv","new":"z"},"f":false}
(Undefined array key "new") watch increment: {"x":{"y":"vvv","new":1},"f":false}
(Undefined variable $unset) (Using null as an array offset is deprecated, use an empty string instead) watch unset key: {"x":{"y":"vvv","":1},"f":false}
(Implicit conversion from float 1.5 to int loses precision) watch float key: {"x":{"y":"vvv","1":[1]},"f":false}
(Automatic conversion of false to array is deprecated) watch false: {"x":{"y":"vvv"},"f":[1]}
(Only the first byte will be assigned to the string offset) watch string offset: {"x":{"y":"vlv"},"f":false}
drop missing key: null
drop increment: null
drop unset key: null
drop float key: null
drop false: null
drop string offset: null
