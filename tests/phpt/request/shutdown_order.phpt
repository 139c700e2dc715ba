--TEST--
Shutdown functions, destructors and output handlers run in order after exit
--FILE--
<?php
class Noisy
{
    public $other;
    public function __construct(public string $name) {}
    public function __destruct() { echo "destruct $this->name\n"; }
}
ob_start(fn($text) => strtoupper($text));
$first = new Noisy('first');
$shared = $alias = new Noisy('shared');
$cycle = new Noisy('cycle');
$cycle->other = $cycle;
$last = new Noisy('last');
register_shutdown_function(function ($word) {
    echo "$word\n";
    register_shutdown_function(fn() => print "registered late\n");
}, 'shutdown');
function leave() {
    $local = new Noisy('local');
    try { exit("leaving\n"); } finally { echo "never\n"; }
}
leave();
--EXPECT--
LEAVING
DESTRUCT LOCAL
SHUTDOWN
REGISTERED LATE
DESTRUCT LAST
DESTRUCT FIRST
DESTRUCT SHARED
DESTRUCT CYCLE
