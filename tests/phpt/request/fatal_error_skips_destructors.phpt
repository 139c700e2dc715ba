--TEST--
After a fatal error shutdown functions run and destructors do not
--INI--
memory_limit=16M
--FILE--
<?php
$object = new class { public function __destruct() { echo "never\n"; } };
register_shutdown_function(fn() => print error_get_last()['type'] . "\n");
function grow(int $size) { return str_repeat('x', $size); }
grow(64 << 20);
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted (tried to allocate %d bytes) in %s on line 4
Stack trace:
#0 %s(4): str_repeat('x', 67108864)
#1 %s(5): grow(67108864)
#2 {main}
1
