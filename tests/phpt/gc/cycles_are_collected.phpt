--TEST--
The collector frees cycles, after their destructors, unless those revive them
--FILE--
<?php
class Node {
    public $next;
    function __construct(public string $name) {}
    function __destruct() {
        echo "destruct $this->name\n";
        if ($this->name == 'revived')
            $GLOBALS['saved'] = $this;
    }
}
$array = [];
$array[] = &$array;
unset($array);
var_dump(gc_collect_cycles());

$plain = new stdClass;
$plain->other = new stdClass;
$plain->other->back = $plain;
var_dump(gc_collect_cycles());
unset($plain);
var_dump(gc_collect_cycles());

foreach (['dead', 'revived'] as $name) {
    $node = new Node($name);
    $node->next = $node;
    unset($node);
    var_dump(gc_collect_cycles());
}
var_dump($saved->next->name);
$saved = null;
var_dump(gc_collect_cycles());
--EXPECT--
int(1)
int(0)
int(2)
destruct dead
int(1)
destruct revived
int(0)
string(7) "revived"
int(1)
