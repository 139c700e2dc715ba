--TEST--
A cycle through the compiled frames of a suspended fiber is collected, and nothing that is still held
--FILE--
<?php
class Canary
{
    public $fiber;
    function __destruct() { $GLOBALS["destructed"]++; }
}
function pause($canary) { $list = [$canary]; Fiber::suspend(); return $list; }
function steps($canary) { $local = $canary; yield pause($local); }
function body($canary) { foreach (steps($canary) as $list); }

$destructed = 0;
$held = [];
for ($i = 0; $i < 600; $i++) {
    $canary = new Canary;
    $canary->fiber = new Fiber(function () use ($canary) { body($canary); });
    $canary->fiber->start();
    if ($i % 2)
        $canary->fiber->resume();
    if ($i % 100 == 0)
        $held[] = $canary;
    $canary = null;
    gc_collect_cycles();
}
var_dump($destructed);
foreach ($held as $canary)
    var_dump($canary->fiber->isSuspended());
--EXPECTF--
int(594)
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)
