--TEST--
When a value is freed if the destructor of the one that it replaced overwrites it
--FILE--
<?php
class Tag { function __construct(public $name, public $then = null) {} function __destruct() { echo "~$this->name "; if ($this->then) ($this->then)(); } }
class Box { public $bound; }
function dynamic($o) { $o->p = new Tag('old', function () use ($o) { $o->p = 1; echo "set "; }); $o->p = new Tag('new'); echo "done\n"; }
function bound($o) { $r = &$o->bound; $o->bound = new Tag('old', function () use ($o) { $o->bound = 1; echo "set "; }); $o->bound = new Tag('new'); echo "done\n"; }
function fixed($a) { $a[0] = new Tag('old', function () use ($a) { $a[0] = 1; echo "set "; }); $a[0] = new Tag('new'); echo "done\n"; }
// PHP takes another path the first time that it runs an assignment.
ob_start(); dynamic(new stdClass); bound(new Box); ob_end_clean();
$seen = [];
for ($i = 0; $i < 3000; $i++) { ob_start(); dynamic(new stdClass); bound(new Box); fixed(new SplFixedArray(1)); $seen[ob_get_clean()] = true; }
echo implode("--\n", array_keys($seen));
--EXPECT--
~old ~new set done
~old ~new set done
~old set ~new done
