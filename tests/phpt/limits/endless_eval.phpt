--TEST--
Code that eval leaves behind is bounded by memory_limit
--INI--
memory_limit=4M
--FILE--
<?php
for ($i = 0; $i < 20000; $i++)
    eval("return $i;");
echo "Code that is dropped does not count.\n";
for ($i = 0; $i < 1000000; $i++)
    eval("class C$i {}");
--EXPECTF--
Code that is dropped does not count.

Fatal error: Allowed memory size of 4194304 bytes exhausted (tried to allocate %d bytes) in %a
