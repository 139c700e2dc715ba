--TEST--
Magic methods, ArrayAccess and iterators that are inlined behave as calls, also when they exit or throw
--FILE--
<?php
class Noisy { function __construct(public $name) {} function __destruct() { echo "~$this->name "; } }
class Bag implements ArrayAccess {
    public $items = ['a' => 1];
    function __get($name) { $local = $name == 'b' && $this->items['a'] == 398 ? new Noisy('local') : null; return $name == 'self' ? $this->self ?? 'guarded' : $this->items[$name]; }
    function __set($name, $value) { if ($value === 399) throw new Exception('set'); $this->items[$name] = $value; }
    function __call($name, $arguments) { return $name . count($arguments); }
    function __toString() { return 'bag' . $this->items['a']; }
    function offsetExists($key): bool { return isset($this->items[$key]) && $this->items['a'] !== 397; }
    function offsetGet($key): mixed { return $this->items[$key]; }
    function offsetSet($key, $value): void { $this->items[$key] = $value; }
    function offsetUnset($key): void {}
}
class Steps implements Iterator {
    private $at = 0;
    function __construct(private $last) {}
    function rewind(): void { $this->at = 0; }
    function valid(): bool { return $this->at < 3; }
    function current(): mixed { return $this->last > 397 ? new Noisy("step$this->at") : $this->at; }
    function key(): mixed { return $this->last == 399 && $this->at == 1 ? throw new Exception('key') : $this->at * 1.5; }
    function next(): void { $this->at += $this->last == 396 ? 1.5 : 1; }
}
function turn(Bag $bag, $i) {
    $bag->b = "b$i";
    try { $bag->a = $i; } catch (Exception $e) { echo $e->getMessage(), ' '; }
    $text = $bag->b . $bag->self . $bag->other($i, 2) . ($bag['b'] ?? 'none') . (int) isset($bag['c']) . (string) $bag;
    try {
        foreach (new Steps($i) as $key => $value) $text .= " $key=" . get_debug_type($value);
    } catch (Exception $e) { echo $e->getMessage(), ' '; }
    return $text;
}
$bag = new Bag;
for ($i = 0; $i < 401; $i++) {
    $text = turn($bag, $i);
    if ($i > 394) echo $text, "\n";
}
--EXPECT--
b395guardedother2b3950bag395 0=int 1.5=int 3=int
b396guardedother2b3960bag396 0=int 2.25=float
b397guardedother2none0bag397 0=int 1.5=int 3=int
~local ~step0 ~step1 ~step2 b398guardedother2b3980bag398 0=Noisy 1.5=Noisy 3=Noisy
set ~local ~step1 key ~step0 b399guardedother2b3990bag398 0=Noisy
~step0 ~step1 ~step2 b400guardedother2b4000bag400 0=Noisy 1.5=Noisy 3=Noisy
