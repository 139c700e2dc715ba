--TEST--
A foreach holds an Iterator's current value until the next step
--FILE--
<?php
class Loud {
    function __construct(public int $n) {}
    function __destruct() { echo "~$this->n "; }
}
class Fresh implements Iterator {
    private int $at = 0;
    function rewind(): void { $this->at = 0; }
    function valid(): bool { return $this->at < 3; }
    function current(): Loud { return new Loud($this->at); }
    function key(): int { return $this->at; }
    function next(): void { echo 'next '; $this->at++; }
    function __destruct() { echo '~iterator '; }
}
function loops() {
    foreach (new Fresh as $value) { $value = null; echo 'body '; }
    foreach (new Fresh as $key => $value) { unset($value); echo 'body '; if ($key) break; }
    foreach (new IteratorIterator(new Fresh) as $value) { $value = null; echo 'body '; }
    echo iterator_count(new Fresh), ' ';
    (function () { yield from new Fresh; })()->current();
}
for ($turn = 0; $turn < 300; $turn++) {
    ob_start();
    loops();
    $outputs[trim(ob_get_clean())] = true;
}
echo implode("\n", array_keys($outputs)), "\n";
--EXPECT--
body ~0 next body ~1 next body ~2 next ~iterator body ~0 next body ~1 ~iterator body ~0 next body ~1 next body ~2 next ~iterator next next next ~iterator 3 ~iterator ~0
