--TEST--
A write of an unset variable goes on when the warning's handler throws
--FILE--
<?php
set_error_handler(function ($level, $message) { throw new ErrorException($message); });
function run()
{
    $list = [];
    $local = 1;
    try { $list[] = $unset; } catch (ErrorException) {}
    try { $list['key'] = $unset; } catch (ErrorException) {}
    try { $local = $unset; } catch (ErrorException) {}
    try { $fresh[1] .= 'x'; } catch (ErrorException) {}
    echo json_encode([$list, $local, $fresh]), "\n";
    try { $unset->count++; } catch (Error $e) { echo $e->getMessage(), ', after ', $e->getPrevious()->getMessage(), "\n"; }
    try { function () use ($unset) {}; } catch (ErrorException $e) { echo spl_object_id($e), "\n"; }
}
run();
--EXPECT--
[{"0":null,"key":null},null,[]]
Attempt to increment/decrement property "count" on null, after Undefined variable $unset
5
