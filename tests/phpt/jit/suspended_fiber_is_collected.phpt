--TEST--
A cycle through the compiled frames of a suspended fiber is collected, and a live one is not
--FILE--
<?php
class Counted {
    static $gone = 0;
    function __destruct() { self::$gone++; }
}
function wait($borrowed) {
    $fiber = Fiber::getCurrent();
    Fiber::suspend();
}
$outside = new Counted;
for ($i = 0, $early = 0, $late = 0; $i < 300; $i++) {
    $fiber = new Fiber(function () use ($outside) {
        $own = new Counted;
        $alias = $own;
        wait([$alias, $outside]);
    });
    $fiber->start();
    gc_collect_cycles();
    $early += Counted::$gone > $i;
    $fiber = null;
    gc_collect_cycles();
    $late += Counted::$gone <= $i;
}
echo Counted::$gone, " gone, $early early, $late late\n";
--EXPECT--
300 gone, 0 early, 0 late
