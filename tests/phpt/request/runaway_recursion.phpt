--TEST--
Frames count against memory_limit, and deep recursion within it works
--INI--
memory_limit=24M
fatal_error_backtraces=0
--FILE--
<?php
function depth(int $n): int { return $n ? depth($n - 1) + 1 : 0; }
echo depth(10000), "\n";
function forever() { forever(); }
forever();
--EXPECTF--
10000

Fatal error: Allowed memory size of 25165824 bytes exhausted (tried to allocate %d bytes) in %s on line 4
