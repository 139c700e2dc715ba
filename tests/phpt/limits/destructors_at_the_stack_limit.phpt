--TEST--
Destructors that free one another to the stack's limit end in one Error, not in one for each that is left
--INI--
zend.max_allowed_stack_size=1M
--FILE--
<?php
class Link { public $next; function __destruct() { $this->next = null; } }
$head = null;
for ($i = 0; $i < 20000; $i++) { $link = new Link; $link->next = $head; $head = $link; }
unset($link);
try {
    $head = null;
} catch (Error $e) {
    for ($count = 0; $e; $e = $e->getPrevious())
        $count++;
    var_dump($count < 100);
}
--EXPECT--
bool(true)
