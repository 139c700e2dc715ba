--TEST--
proc_open connects a child to a pseudoterminal
--FILE--
<?php
$child = proc_open('test -t 0 && test -t 1 && echo terminal', [['pty'], ['pty'], ['pty']], $pipes);
var_dump(trim(fgets($pipes[1])), proc_close($child));
--EXPECT--
string(8) "terminal"
int(0)
