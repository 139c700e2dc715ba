--TEST--
Backtraces and func_get_args see inlined frames and their arguments
--FILE--
<?php
class Walker {
    function visit($n, $tag) { return self::check($n, [$tag], 'extra'); }
    static function check($n, $list) { return $n % 1000 === 999 ? describe(func_get_args()) : ''; }
}
function describe($args) {
    $out = json_encode($args);
    foreach (debug_backtrace() as $frame) $out .= " {$frame['function']}:{$frame['line']}(" . count($frame['args']) . ')';
    return "$out\n";
}
$walker = new Walker;
for ($i = 0; $i < 3000; $i++) echo $walker->visit($i, "t$i");
--EXPECT--
[999,["t999"],"extra"] describe:4(1) check:3(3) visit:12(2)
[1999,["t1999"],"extra"] describe:4(1) check:3(3) visit:12(2)
[2999,["t2999"],"extra"] describe:4(1) check:3(3) visit:12(2)
