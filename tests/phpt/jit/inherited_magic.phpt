--TEST--
A site inlines the magic method that its classes share, and notices a class that differs
--FILE--
<?php
abstract class Model {
    private array $fields = ['name' => 'magic'];
    function __get($name) { return $this->fields[$name]; }
    function __set($name, $value) { $this->fields[$name] = $value; }
    function __isset($name) { return isset($this->fields[$name]); }
}
class User extends Model {}
class Post extends Model {}
class Declared extends Model { public $name = 'declared', $count = 0; }
class Overriding extends Model { function __get($name) { return 'own'; } }
function visit(Model $model, int $turn) {
    $model->count = $turn;
    return $model->name . (isset($model->count) ? ' set' : ' unset');
}
$models = [new User, new Post];
for ($turn = 0; $turn < 2000; $turn++) {
    if ($turn == 1000) array_push($models, new Declared, new Overriding);
    $model = $models[$turn % count($models)];
    $seen[$model::class . ': ' . visit($model, $turn)] = $model->count;
}
print_r($seen);
--EXPECT--
Array
(
    [User: magic set] => 1996
    [Post: magic set] => 1997
    [Declared: declared set] => 1998
    [Overriding: own set] => own
)
