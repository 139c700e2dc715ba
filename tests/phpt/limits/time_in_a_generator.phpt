--TEST--
A builtin that drives an endless generator ends at max_execution_time
--INI--
max_execution_time=1
fatal_error_backtraces=0
--FILE--
<?php
function forever() { for (;;) yield; }
iterator_count(forever());
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d
