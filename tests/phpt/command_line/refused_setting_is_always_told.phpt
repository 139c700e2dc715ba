--TEST--
A setting that is refused at the start is named, although errors are neither shown nor logged
--FILE--
<?php
passthru(escapeshellarg(PHP_BINARY) . " -n -d display_errors=0 -d log_errors=0 -d memory_limit=1 -r 'echo \$quiet, ini_get(\"memory_limit\");' 2>&1");
--EXPECT--
PHP Warning:  Failed to set memory limit to 1 bytes (Current memory usage is 2097152 bytes) in Unknown on line 0
128M