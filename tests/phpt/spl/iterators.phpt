--TEST--
Outer iterators compose
--FILE--
<?php
function attempt(Closure $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}

$letters = new ArrayIterator(range('a', 'f'));
attempt(fn() => iterator_to_array(new LimitIterator(new InfiniteIterator($letters), 4, 4), false));
attempt(fn() => iterator_to_array(new CallbackFilterIterator($letters, fn($value, $key) => $key % 2)));
attempt(fn() => iterator_to_array(new RegexIterator($letters, '/[ae]/', flags: RegexIterator::INVERT_MATCH)));
$all = new AppendIterator;
$all->append(new EmptyIterator);
$all->append((function () { yield 'x' => 1; })());
$all->append(new LimitIterator($letters, 5));
attempt(fn() => iterator_to_array($all));
foreach ($caching = new CachingIterator($letters) as $letter) {
    echo $caching, $caching->hasNext() ? ',' : "\n";
}
$both = new MultipleIterator(MultipleIterator::MIT_NEED_ANY | MultipleIterator::MIT_KEYS_ASSOC);
$both->attachIterator(new ArrayIterator([1, 2]), 'n');
$both->attachIterator(new ArrayIterator(['z']), 's');
attempt(fn() => iterator_to_array($both, false));
$tree = ['a' => ['b' => 1, 'c' => ['d' => 2], 'e' => []], 'f' => 3];
foreach ([0, 1, 2] as $mode) {
    attempt(fn() => array_keys(iterator_to_array(new RecursiveIteratorIterator(new RecursiveArrayIterator($tree), $mode))));
}
foreach (new RecursiveTreeIterator(new RecursiveArrayIterator($tree)) as $key => $line) {
    echo "$line ($key)\n";
}
attempt(fn() => (new class extends IteratorIterator { public function __construct() {} })->rewind());
--EXPECT--
["e","f","a","b"]
{"1":"b","3":"d","5":"f"}
{"1":"b","2":"c","3":"d","5":"f"}
{"x":1,"5":"f"}
a,b,c,d,e,f
[{"n":1,"s":"z"},{"n":2,"s":null}]
["b","d","f"]
["a","b","c","d","e","f"]
["b","d","c","e","a","f"]
|-Array (a)
| |-1 (b)
| |-Array (c)
| | \-2 (d)
| \-Array (e)
\-3 (f)
Error: The object is in an invalid state as the parent constructor was not called
