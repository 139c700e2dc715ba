--TEST--
Frequent and rare throws cross inlined calls, finally blocks and constructors
--FILE--
<?php
class Resource {
    static $freed = 0;
    function __construct($n) { if ($n % 7 === 0) throw new LogicException("no $n"); }
    function __destruct() { self::$freed++; }
}
function work($n) {
    $held = new Resource($n);
    if ($n % 3 === 0) throw new RuntimeException("bad $n", $n);
    return $n === 2999 ? intdiv(1, 0) : $n;
}
function guarded($n, &$cleanups) {
    try { return work($n); } catch (LogicException) { return 0; } finally { $cleanups++; }
}
for ($i = $sum = $codes = $cleanups = 0; $i < 3000; $i++) {
    try {
        $sum += guarded($i, $cleanups);
    } catch (RuntimeException $error) {
        $codes += $error->getCode();
    } catch (Error $error) {
        echo $error->getMessage(), "\n", preg_replace('/^#\d \S+/m', '', $error->getTraceAsString()), "\n";
    }
}
echo "$sum $codes $cleanups ", Resource::$freed, "\n";
--EXPECT--
Division by zero
 intdiv(1, 0)
 work(2999)
 guarded(2999, 2999)

2567572 1285287 3000 2571
