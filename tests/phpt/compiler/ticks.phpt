--TEST--
Tick functions run after statements within the declare block
--FILE--
<?php
function tick($tag) { echo $tag; }
register_tick_function('tick', '.');
declare(ticks=2) { echo 'a'; echo 'b'; echo 'c'; echo 'd'; }
echo 'e'; echo 'f';
--EXPECT--
ab.cd.ef
