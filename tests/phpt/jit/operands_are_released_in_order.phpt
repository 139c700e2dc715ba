--TEST--
Destructors see operands go, and the result arrive, in PHP's order
--FILE--
<?php
class Loud {
    public $value = 1;
    function __construct(public $name) {}
    function __destruct() { echo $this->name; $GLOBALS['shared'] = 9; }
}
function holder() { $holder = new Loud('holder '); $holder->value = new Loud('old '); return $holder; }
function steps() {
    global $shared;
    if (new Loud('left ') === new Loud('right ')) echo 'same ';
    holder()->value = 2;
    $shared = (new Loud('base '))->value;
    echo $shared, "\n";
}
for ($i = 0; $i < 300; $i++) {
    ob_start();
    steps();
    $outputs[ob_get_clean()] = true;
}
echo implode(array_keys($outputs));
--EXPECT--
left right old holder base 1
