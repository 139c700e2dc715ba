--TEST--
Endless recursion through magic methods, hooks, callbacks and generators throws the same Error in every tier
--INI--
memory_limit=32M
fatal_error_backtraces=0
--FILE--
<?php
class Endless implements ArrayAccess
{
    public $hooked { get => (new Endless)->hooked; }
    function __get($name) { return (new Endless)->$name; }
    function __toString() { return "a$this"; }
    function __clone() { clone $this; }
    function offsetGet($key): mixed { return $this[$key]; }
    function offsetSet($key, $value): void {}
    function offsetExists($key): bool { return true; }
    function offsetUnset($key): void {}
}
function mapped() { array_map("mapped", [1]); }
function generated() { foreach (generated() as $value) yield $value; }

$cases = [
    "generator" => fn() => generated()->current(),
    "hook" => fn() => (new Endless)->hooked,
    "__get" => fn() => (new Endless)->missing,
    "__toString" => fn() => (string) new Endless,
    "__clone" => fn() => clone new Endless,
    "offsetGet" => fn() => (new Endless)[0],
    "callback" => fn() => mapped(),
    "in a fiber" => fn() => new Fiber("mapped")->start(),
];
foreach ($cases as $name => $case) {
    try {
        $case();
    } catch (Error $error) {
        echo $name, ": ", substr($error->getMessage(), 0, 23), "\n";
        unset($error);
    }
}
--EXPECT--
generator: Maximum call stack size
hook: Maximum call stack size
__get: Maximum call stack size
__toString: Maximum call stack size
__clone: Maximum call stack size
offsetGet: Maximum call stack size
callback: Maximum call stack size
in a fiber: Maximum call stack size
