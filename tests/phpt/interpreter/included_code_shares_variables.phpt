--TEST--
eval borrows the variables of its caller, and gives them back
--FILE--
<?php
function scope() {
    $kept = 1;
    $dropped = 2;
    eval('$kept++; unset($dropped); $made = 3; eval(\'$made++; $inner = $kept;\');');
    ${lcfirst('ByName')} = 5;
    return get_defined_vars();
}
echo json_encode(scope()), "\n";
$global = 1;
function bump() { global $global; $global++; $GLOBALS['fresh'] = $global; }
eval('bump(); $global *= 10;');
echo "$global $fresh\n";
register_shutdown_function(function () { echo "\nat shutdown: {$GLOBALS['global']}\n"; });
eval('$global = 7; ini_set("display_errors", 0); eval("class A {} class A {}");');
--EXPECT--
{"kept":2,"made":4,"inner":2,"byName":5}
20 2

at shutdown: 7
