--TEST--
The old value's destructor can free the value that replaced it
--FILE--
<?php
class Shared { static $one, $list; }
class Loud {
    function __construct(public $name) {}
    function __destruct() { echo "<$this->name"; Shared::$one = Shared::$list = null; echo '>'; }
}
function steps() {
    Shared::$one = new Loud('old');
    Shared::$one = new Loud('new');
    Shared::$list = [new Loud('old')];
    Shared::$list[0] = new Loud('new');
}
for ($i = 0; $i < 300; $i++) {
    ob_start();
    steps();
    $output = ob_get_clean();
    if ($i) $outputs[$output] = true;
}
echo implode("\n", array_keys($outputs)), "\n";
--EXPECT--
<old<new>><old<new>>
