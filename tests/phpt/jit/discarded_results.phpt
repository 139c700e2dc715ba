--TEST--
A result that the caller discards is freed before the callee's locals
--FILE--
<?php
class Loud {
    function __construct(public string $name, public bool $throws = false) {}
    function __destruct() {
        echo "~$this->name", $this->name == 'traced' ? '@' . (debug_backtrace()[1]['function'] ?? '') : '', ' ';
        if ($this->throws) throw new Exception($this->name);
    }
}
function local() { $a = new Loud('a'); $b = new Loud('b'); return $a; }
function fresh(...$rest): Loud { $a = new Loud('a'); return new Loud('traced'); }
function nested($x): array { $a = new Loud('a'); return [new Loud('inner')]; }
function &by_reference() { $a = new Loud('a'); $b = new Loud('b'); return $a; }
function throwing() { $a = new Loud('a'); try { return new Loud('thrower', true); } catch (Exception) { echo 'inside '; } }
class Maker {
    function make(): object { $a = new Loud('a'); return new Loud('made'); }
    function __call($name, $arguments) { $a = new Loud('a'); return new Loud($name); }
}
class Quiet extends Maker { function make(): object { return $this; } }
function calls(Maker $maker, Closure $closure) {
    local(); fresh(1, 2); @fresh(); nested(x: 1); nested(...[1]); by_reference();
    $maker->make(); $maker?->magic(); $closure(); call_user_func($closure);
    try { throwing(); } catch (Exception $e) { echo 'caught '; }
    echo '| ';
    (void) local(); $kept = fresh(); unset($kept); [nested(1)];
}
$outputs = [];
for ($turn = 0; $turn < 400; $turn++) {
    ob_start();
    calls($turn % 3 ? new Maker : new Quiet, function () { $a = new Loud('a'); return new Loud('closure'); });
    $outputs[ob_get_clean()] = true;
}
echo implode("\n", array_map('trim', array_keys($outputs))), "\n";
--EXPECT--
~a ~b ~traced@fresh ~a ~traced@fresh ~a ~inner ~a ~inner ~a ~a ~b ~magic ~a ~closure ~a ~closure ~a ~thrower ~a caught | ~b ~a ~a ~traced@calls ~a ~inner
~a ~b ~traced@fresh ~a ~traced@fresh ~a ~inner ~a ~inner ~a ~a ~b ~made ~a ~magic ~a ~closure ~a ~closure ~a ~thrower ~a caught | ~b ~a ~a ~traced@calls ~a ~inner
