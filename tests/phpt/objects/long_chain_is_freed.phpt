--TEST--
Freeing a very long chain of objects does not overflow the stack
--FILE--
<?php
class Link { public $next; }
class Last { function __destruct() { echo "last\n"; } }
$head = new Last;
for ($i = 0; $i < 20000; $i++) { $link = new Link; $link->next = $i % 2 ? $head : [$head]; $head = $link; }
unset($link, $head);
echo "done\n";
--EXPECT--
last
done
