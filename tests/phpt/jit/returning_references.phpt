--TEST--
Functions that return references, bound, read, passed on and discarded
--FILE--
<?php
class Noisy {
    function __construct(public $name) {}
    function __destruct() { echo "[$this->name]"; }
}
class Registry {
    public $items = ['count' => 0, 'list' => []];
    public int $typed = 0;
    function &get($key) { return $this->items[$key]; }
    function &typed(): int { return $this->typed; }
    function &__call($name, $arguments) { return $this->items[$name]; }
}
class Fresh extends Registry {
    function &get($key) { $made = new Noisy($key); return $made; }
}
function &counter() { static $count = 0; return $count; }
function &forward(Registry $registry, $key) { return $registry->get($key); }
function &literal() { return 5; }
function plain() { return 6; }
function bump(&$number) { $number++; }
function work(Registry $registry, $turn) {
    $count = &$registry->get('count');
    $count++;
    $copy = $registry->get('count');
    $copy += 100;
    $registry->get('list')[] = $turn;
    bump(forward($registry, 'count'));
    bump($registry->count());
    bump(counter());
    $typed = &$registry->typed();
    $typed = "$turn";
    $source = $turn < 2 ? 'counter' : ($turn < 3 ? 'literal' : 'plain');
    $bound = &$source();
    return [$count, $copy, $typed, $bound, forward(key: 'count', registry: $registry)];
}
function drop(Registry $registry) {
    $registry->get('discarded');
    echo $registry->get('read')?->name ?? '-';
    $bound = &$registry->get('bound');
    echo '.';
}
set_error_handler(function ($level, $message) { echo "$message\n"; });
$registry = new Registry;
for ($turn = 0; $turn < 4; $turn++) echo json_encode(work($registry, $turn)), "\n";
foreach ([new Fresh, new Fresh, new Registry, new Fresh] as $each) drop($each);
echo "\n";
var_dump($registry->items);
?>
--EXPECT--
[3,101,0,1,3]
[6,104,1,2,6]
Only variable references should be returned by reference
[9,107,2,5,9]
Only variables should be assigned by reference
[12,110,3,6,12]
[discarded][read]read.[bound][discarded][read]read.[bound]-.[discarded][read]read.[bound]
array(2) {
  ["count"]=>
  int(12)
  ["list"]=>
  array(4) {
    [0]=>
    int(0)
    [1]=>
    int(1)
    [2]=>
    int(2)
    [3]=>
    int(3)
  }
}
