--TEST--
Slow paths release their operands, also when they throw
--FILE--
<?php
set_error_handler(fn() => true);
class Box {
    public int $number = 0;
    public $items = [];
    public static $shared;
    public function __call($name, $arguments) { return $arguments; }
    public function &items() { return $this->items; }
}
function text() { return str_repeat('ab', mt_rand(2, 5)); }
function inner($x) { yield $x; return $x; }
function outer($x) { try { $sent = yield $x; yield from [$x]; yield from inner($x); } finally { $kept = [$x]; } }
function variadic(string $first, &$second = null, string ...$rest) { return func_get_args(); }
function attempt(Closure ...$steps) { foreach ($steps as $step) { try { $step(); } catch (Throwable) {} } }

$cases = [
    'generators' => fn() => attempt(
        fn() => [...outer(text())],
        fn() => outer(text())->send(text()),
        fn() => outer(text())->throw(new Exception(text()))),
    'fibers' => fn() => (new Fiber(fn($x) => [$x, Fiber::suspend(text())]))->start(text()),
    'arguments' => fn() => attempt(
        fn() => variadic(text(), $x, text(), 1, name: text()),
        fn() => variadic(...[text()], ...['first' => text()]),
        fn() => variadic(text(), text() . 'x'),
        fn() => variadic(text(), $x, [text()])),
    'dimensions' => fn() => attempt(
        function () { $a[text()][$unset] .= text(); $a[null][] = text(); unset($a[text()][text()]); },
        function () { $s = text(); $s[20] = text(); $s[text()] = text(); },
        function () { $s = text(); $s[1][1] = text(); },
        function () { $a = false; $a[[text()]] = text(); }),
    'properties' => fn() => attempt(
        function () { $box = new Box; $box->{text()}(text()); $box->items()[text()] = text(); $box->number = text(); },
        function () { Box::$shared = text(); Box::$shared .= text(); Box::${text()} = text(); },
        fn() => $unset->{text()} = text(),
        fn() => text()->{text()}(text()),
        fn() => Box::{text()}),
    'variables' => fn() => attempt(
        function () { $name = text(); $$name = text(); $$name .= text(); return get_defined_vars(); },
        function () { $list = [text()]; foreach ($list as &$item) return $item .= text(); },
        fn() => match (text()) { 1 => 2 }),
];
gc_disable();
foreach ($cases as $name => $case) {
    for ($i = 0; $i < 100; $i++) $case();
    $before = memory_get_usage();
    for ($i = 0; $i < 10000; $i++) $case();
    echo $name, memory_get_usage() - $before < 100000 ? " ok\n" : " leaks\n";
}
--EXPECT--
generators ok
fibers ok
arguments ok
dimensions ok
properties ok
variables ok
