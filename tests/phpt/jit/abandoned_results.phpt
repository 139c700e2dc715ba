--TEST--
If a destructor throws beside a result, the calls that have begun are freed before it
--FILE--
<?php
class Loud {
    function __construct(public string $name, public bool $throws = false) {}
    function __destruct() { echo "~$this->name "; if ($this->throws) throw new Exception($this->name); }
    function make() { return new Loud('result'); }
    function take(...$arguments) {}
    function __get($name) { return new Loud('result'); }
}
function local_throws() { $local = new Loud('local', true); return new Loud('result'); }
function receiver() { return new Loud('receiver'); }
function caught(Closure $case) { try { $case(); } catch (Exception $e) { echo $e->getMessage(), "\n"; } }
$cases = [
    fn() => receiver()->take(new Loud('argument'), local_throws()),
    fn() => receiver()->take((new Loud('maker', true))->make()),
    fn() => receiver()->take((new Loud('owner', true))->magic),
    fn() => receiver()->take([new Loud('element', true), new Loud('result')][1]),
    fn() => receiver()->take(current([new Loud('result'), new Loud('element', true)])),
    fn() => [new Loud('older'), (new Loud('second', true))->take(local_throws())],
    fn() => receiver()->take(array_map('local_throws', [1])),
];
for ($turn = 0; $turn < 300; $turn++) {
    ob_start();
    foreach ($cases as $case) caught($case);
    $outputs[ob_get_clean()] = true;
}
echo implode("\n", array_keys($outputs));
--EXPECT--
~local ~argument ~receiver ~result local
~maker ~receiver ~result maker
~owner ~receiver ~result owner
~element ~receiver ~result element
~element ~receiver ~result element
~local ~second ~result ~older second
~local ~receiver ~result local
