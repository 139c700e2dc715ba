--TEST--
Freeing generators that own one another takes little stack
--FILE--
<?php
class Last { function __destruct() { echo "last\n"; } }
function hold($next) { yield; }
$head = new Last;
for ($i = 0; $i < 150000; $i++)
    $head = hold($head);
ini_set('memory_limit', memory_get_usage(true) + (6 << 20));
unset($head);
echo "done\n";
--EXPECT--
last
done
