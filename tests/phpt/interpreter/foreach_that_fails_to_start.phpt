--TEST--
A foreach that fails to start frees its iterator before its subject; an unset subject stays unset
--FILE--
<?php
function fails() { throw new Exception; yield; }
try { foreach (fails() as $_); } catch (Exception $e) {}
$all = [new stdClass, new stdClass];
echo implode(' ', array_map('spl_object_id', $all)), "\n";
set_error_handler(function ($level, $message) { echo "$message\n"; });
function by_reference() { foreach ($unset as &$_); var_dump(get_defined_vars()); }
by_reference();
--EXPECT--
1 2
Undefined variable $unset
foreach() argument must be of type array|object, null given
array(0) {
}
