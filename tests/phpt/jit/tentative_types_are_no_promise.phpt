--TEST--
Builtin methods that pass on a value of another type than they declare
--FILE--
<?php
class Loose extends RecursiveArrayIterator
{
    #[ReturnTypeWillChange]
    public function hasChildren()
    {
        return 'perhaps';
    }

    #[ReturnTypeWillChange]
    public function getChildren()
    {
        return 7;
    }
}
function results(CallbackFilterIterator $filter, RecursiveIteratorIterator $walk)
{
    $results = [];
    $results[] = $filter->accept();
    $results[] = $walk->callHasChildren();
    $results[] = $walk->callGetChildren();
    return json_encode($results);
}
$filter = new CallbackFilterIterator(new ArrayIterator([1]), fn($value) => [$value]);
$filter->rewind();
$walk = new RecursiveIteratorIterator(new Loose([1]));
$seen = [];
for ($i = 0; $i < 2000; $i++) {
    $seen[results($filter, $walk)] = true;
}
echo implode("\n", array_keys($seen)), "\n";
--EXPECT--
[[1],"perhaps",7]
