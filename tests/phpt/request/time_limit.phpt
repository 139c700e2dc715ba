--TEST--
A loop ends at max_execution_time
--INI--
fatal_error_backtraces=0
--FILE--
<?php
register_shutdown_function(fn() => print "shutdown\n");
set_time_limit(1);
while (true);
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line 4
shutdown
