--TEST--
No write through an ArrayObject leaves a typed property with a value of another type
--FILE--
<?php
class Typed
{
    public int $number = 1;
    public array $list;
    public ?array $optional;
}
function attempt(Closure $write): void
{
    $object = new Typed();
    try {
        $write(@new ArrayObject($object, ArrayObject::ARRAY_AS_PROPS));
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
    echo json_encode($object), "\n";
}
attempt(function ($view) {
    $other = 'text';
    $view->number = &$other;
});
attempt(function ($view) {
    unset($view['number']);
    $view['number'][] = 1;
});
attempt(function ($view) {
    $view['list'][] = 1;
    $view->optional[] = 2;
});
attempt(function ($view) {
    $list = &$view['list'];
    $list = 'text';
});
--EXPECT--
Cannot assign by reference to overloaded object
{"number":1}
Cannot access uninitialized non-nullable property Typed::$number by reference
{}
{"number":1,"list":[1],"optional":[2]}
Cannot assign string to reference held by property Typed::$list of type array
{"number":1,"list":[]}
