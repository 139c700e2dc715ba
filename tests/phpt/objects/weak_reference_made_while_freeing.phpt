--TEST--
WeakReference::create does not revive a reference that waits to be freed
--FILE--
<?php
class Link { public $weak, $next; }
class Last { function __destruct() { $GLOBALS['weak'] = WeakReference::create($GLOBALS['target']); } }
$target = new stdClass;
$head = new Link;
$head->weak = WeakReference::create($target);
$head->next = new Last;
for ($i = 0; $i < 3000; $i++) { $link = new Link; $link->next = $head; $head = $link; }
unset($link, $head);
var_dump($weak->get() === $target, $weak === WeakReference::create($target));
--EXPECT--
bool(true)
bool(true)
