--TEST--
A foreach that fails to start frees its subject before the loops around it do
--FILE--
<?php
class Loud {
    function __construct(private string $name) {}
    function __destruct() { echo "~$this->name "; }
}
class Failing extends Loud implements Iterator {
    function __construct(private string $failing) { parent::__construct($failing); }
    private function enter(string $method) { return $method == $this->failing ? throw new Exception : true; }
    function rewind(): void { $this->enter('rewind'); }
    function valid(): bool { return $this->enter('valid'); }
    function current(): mixed { return $this->enter('current'); }
    function key(): mixed { return 0; }
    function next(): void { $this->enter('next'); }
}
function failing(Loud $held) { throw new Exception; yield; }
function delegating() { yield from new Failing('rewind'); }
function nest(Closure $make) {
    try {
        foreach ([1, new Loud('outer')] as $_) {
            foreach ($make() as $_);
        }
    } catch (Exception) {
        echo 'caught ', spl_object_id(new stdClass), "\n";
    }
}
ini_set('zend.exception_ignore_args', '1');
foreach (['rewind', 'valid', 'current', 'next'] as $method) nest(fn() => new Failing($method));
nest(fn() => failing(new Loud('held')));
nest(delegating(...));
--EXPECT--
~rewind ~outer caught 5
~valid ~outer caught 4
~outer ~current caught 3
~outer ~next caught 4
~held ~outer caught 6
~rewind ~outer caught 7
