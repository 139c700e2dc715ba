--TEST--
A backtrace shows methods, builtins, generators, eval and current arguments
--FILE--
<?php
class Tracer {
    public static function start($changed, #[SensitiveParameter] $secret) { $changed = 'new'; (new self)->run(1.5, [], 'extra'); }
    public function run($number) { array_map(fn() => eval('foreach (outer() as $_);'), [null]); }
}
function outer() { yield from inner(); }
function inner() {
    foreach (debug_backtrace() as $call) {
        $name = str_starts_with($call['function'], '{') ? 'closure' : $call['function'];
        echo $call['class'] ?? '', $call['type'] ?? '', $name, ' ', isset($call['file']) ? 'site' : 'internal', ' ',
            json_encode($call['args'] ?? null), "\n";
    }
    yield;
}
Tracer::start('old', 'password');
--EXPECT--
inner site []
outer site []
eval site null
Tracer->closure internal [null]
array_map site [{},[null]]
Tracer->run site [1.5,[],"extra"]
Tracer::start site ["new",{}]
