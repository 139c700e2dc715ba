--TEST--
A foreach over a RecursiveIteratorIterator calls only the methods that are overridden
--FILE--
<?php
class Branches extends RecursiveArrayIterator
{
    public function getChildren(): ?RecursiveArrayIterator
    {
        echo '[', implode(' ', array_column(debug_backtrace(), 'function')), '] ';
        return parent::getChildren();
    }
}
class Doubling extends RecursiveIteratorIterator
{
    public function current(): mixed
    {
        return 2 * parent::current();
    }
}
$tree = [[1], 'k' => 2, [3]];
$walks = [
    new RecursiveIteratorIterator(new Branches($tree)),
    new Doubling(new Branches($tree)),
    new RecursiveTreeIterator(new RecursiveArrayIterator([1, 2])),
];
foreach ($walks as $walk) {
    foreach ($walk as $key => $value) {
        echo "$key=$value ";
    }
    echo "end\n";
}
foreach ($walks[0] as $value) {
    break;
}
echo 'left at depth ', $walks[0]->getDepth(), "\n";
try {
    foreach ($walks[0] as &$value);
} catch (Error $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
[getChildren] 0=1 k=2 [getChildren] 0=3 end
[getChildren rewind] 0=2 k=4 [getChildren next] 0=6 end
0=|-1 1=\-2 end
[getChildren] left at depth 0
An iterator cannot be used with foreach by reference
