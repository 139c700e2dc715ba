--TEST--
Endless delegation ends at memory_limit
--INI--
memory_limit=8M
fatal_error_backtraces=0
--FILE--
<?php
function down() { yield from down(); }
foreach (down() as $value);
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line %d
