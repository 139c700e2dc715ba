--TEST--
max_memory_limit caps memory_limit
--INI--
max_memory_limit=64M
memory_limit=16M
--FILE--
<?php
echo ini_get('memory_limit'), "\n";
foreach (['32M', '1G', '-1'] as $wanted) {
    ini_set('memory_limit', $wanted);
    echo ini_get('memory_limit'), "\n";
}
--EXPECTF--
16M
32M

Warning: Failed to set memory_limit to 1073741824 bytes. Setting to max_memory_limit instead (currently: 67108864 bytes) in %s on line 4
64M
64M
