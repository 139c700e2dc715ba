--TEST--
Fibers pass values and exceptions, nest, recurse deeply and unwind when dropped
--FILE--
<?php
function depth($n) { return $n ? depth($n - 1) + 1 : Fiber::suspend('bottom'); }
$outer = new Fiber(function (string $greeting) {
    $inner = new Fiber(fn() => depth(50000));
    $reply = Fiber::suspend("$greeting {$inner->start()}");
    $inner->resume($reply);
    try { Fiber::suspend($inner->getReturn()); } catch (Exception $e) { echo "caught {$e->getMessage()}\n"; }
    echo implode(' ', array_column(debug_backtrace(), 'class')), "\n";
    try { array_map(Fiber::suspend(...), ['in a callback']); } finally { echo "finally\n"; }
});
var_dump($outer->start(greeting: 'hello'), $outer->resume(1), $outer->throw(new Exception('thrown')));
unset($outer);
$total = 0;
for ($i = 0; $i < 2000; $i++) {
    $fiber = new Fiber(fn($n) => Fiber::suspend($n));
    $total += $fiber->start($i);
}
echo $total, "\n";
--EXPECT--
caught thrown
Fiber
string(12) "hello bottom"
int(50001)
string(13) "in a callback"
finally
1999000
