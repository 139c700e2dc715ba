--TEST--
A callback that hoards, in a magic method in a fiber, ends at memory_limit
--INI--
memory_limit=8M
fatal_error_backtraces=0
--FILE--
<?php
class Hoarder
{
    function __get($name) { array_map(function ($nest) { for (;;) $nest = [$nest]; }, [1]); }
}
new Fiber(fn() => new Hoarder()->anything)->start();
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line %d
