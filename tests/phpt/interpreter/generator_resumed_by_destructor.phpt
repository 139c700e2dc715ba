--TEST--
A destructor cannot pull a generator away from under the end of its yield from
--FILE--
<?php
class Guard {
    function __construct(private Closure $onFree) {}
    function __destruct() { ($this->onFree)(); }
}
function inner() { yield 1; }
function middle($inner) {
    yield new Guard(function () {
        try { $GLOBALS['outer']->next(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
    });
    yield from $inner;
    yield 2;
}
function outer($inner) { yield from middle($inner); yield 3; }
$outer = outer($inner = inner());
$outer->next();
$inner->next();
for (; $outer->valid(); $outer->next())
    echo $outer->current(), "\n";

function guarded() {
    $guard = new Guard(function () {
        $GLOBALS['fiber'] = new Fiber(fn() => $GLOBALS['weak']->get()->next());
        $GLOBALS['fiber']->start();
    });
    yield;
}
function dropped() { try { yield from guarded(); Fiber::suspend(); yield; } finally { echo "finally\n"; } }
$generator = dropped();
$generator->current();
$weak = WeakReference::create($generator);
unset($generator);
echo "suspended\n";
$fiber->resume();
--EXPECT--
Cannot resume an already running generator
1
2
3
suspended
finally
