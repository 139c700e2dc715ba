--TEST--
Freeing a very long chain of objects and arrays does not overflow the stack
--INI--
memory_limit=256M
--FILE--
<?php
class Link { function __construct(public $next) {} }
class Last { function __destruct() { echo "reached the end\n"; } }
$chain = new Last;
for ($i = 0; $i < 1000000; $i++)
    $chain = $i % 3 ? new Link($chain) : [$chain];
var_dump(gc_collect_cycles());
$chain = null;
echo "done\n";
--EXPECT--
int(0)
reached the end
done
