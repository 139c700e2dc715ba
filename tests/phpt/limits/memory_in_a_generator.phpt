--TEST--
A generator that hoards ends at memory_limit
--INI--
memory_limit=8M
fatal_error_backtraces=0
--FILE--
<?php
function hoard() { for ($text = ""; ; $text .= "abcdefgh") yield; }
foreach (hoard() as $nothing);
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line %d
