--TEST--
Autoloaders run in order, and may remove themselves while running
--FILE--
<?php
$first = function ($name) use (&$first) { echo "first $name\n"; spl_autoload_unregister($first); };
spl_autoload_register($first);
spl_autoload_register(function ($name) { echo "second $name\n"; class_exists($name); });
spl_autoload_register(function ($name) { echo "prepended $name\n"; }, true, true);
var_dump(class_exists('\Missing'), class_exists('not a name'), count(spl_autoload_functions()));
--EXPECT--
prepended Missing
first Missing
bool(false)
bool(false)
int(2)
