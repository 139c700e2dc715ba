--TEST--
A loop in a callback, in a magic method in a fiber, ends at max_execution_time
--INI--
max_execution_time=1
fatal_error_backtraces=0
--FILE--
<?php
class Spinner
{
    function __get($name) { array_map(function () { for (;;); }, [1]); }
}
new Fiber(fn() => new Spinner()->anything)->start();
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d
