--TEST--
Destructors run when and in the order that the interpreter runs them
--FILE--
<?php
class Noisy {
    static $log = '';
    public $child;
    function __construct(public $name) {}
    function __destruct() { self::$log .= $this->name; }
}
function aliases() { $a = new Noisy('a'); $c = new Noisy('c'); $b = $a; Noisy::$log .= '.'; }
function borrowed($holder) { $seen = $holder->child; $holder->child = null; Noisy::$log .= '!'; }
function elements() { $list = [new Noisy('x'), new Noisy('y')]; $first = $list[0]; $list = null; Noisy::$log .= '?'; }
$logs = [];
for ($i = 0; $i < 2000; $i++) {
    Noisy::$log = '';
    aliases();
    $holder = new Noisy('h');
    $holder->child = new Noisy('k');
    borrowed($holder);
    elements();
    $holder = null;
    $logs[Noisy::$log] = ($logs[Noisy::$log] ?? 0) + 1;
}
print_r($logs);
--EXPECT--
Array
(
    [.ca!ky?xh] => 2000
)
