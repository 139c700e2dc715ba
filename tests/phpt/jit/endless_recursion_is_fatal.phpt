--TEST--
Endless recursion in compiled code ends in the memory limit's fatal error
--FILE--
<?php
ini_set('memory_limit', '16M');
function down($n) { return down($n + 1) + 1; }
down(0);
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted%A
