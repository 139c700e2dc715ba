--TEST--
Endless recursion through __call ends at memory_limit
--INI--
memory_limit=8M
fatal_error_backtraces=0
--FILE--
<?php
class Endless { function __call($name, $arguments) { return $this->again(); } }
new Endless()->start();
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line %d
