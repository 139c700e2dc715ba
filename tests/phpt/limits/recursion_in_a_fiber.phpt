--TEST--
Endless recursion in a fiber ends at memory_limit
--INI--
memory_limit=8M
fatal_error_backtraces=0
--FILE--
<?php
function down() { down(); }
new Fiber("down")->start();
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line %d
