--TEST--
One site that sees several classes: overrides, private shadows, hooks, types and readonly
--FILE--
<?php
class Base {
    protected $shared = 'base';
    private $own = 'own';
    public int $number = 0;
    private function secret() { return 'Base::secret'; }
    public function name() { return 'Base'; }
    public function show() { return "$this->shared $this->own {$this->secret()} {$this->name()}"; }
}
class Plain extends Base {}
class Redeclares extends Base {
    protected $shared = 'redeclared';
    public $own = 'other';
    public function secret() { return 'Redeclares::secret'; }
    public function name() { return 'Redeclares'; }
}
class Hooked extends Base {
    protected $shared { get => 'hooked'; }
    public int $number = 0 { set => $value * 2; }
}
class Unrelated { public $pad, $pad2; public readonly string $number; public function show() { return 'unrelated'; } }
foreach ([1, '2'] as $value) {
    foreach ([new Base, new Plain, new Redeclares, new Hooked, new Unrelated] as $object) {
        try {
            $object->number = $value;
            echo var_export($object->number, true), ' ';
        } catch (Error $e) {
            echo $e->getMessage(), ' ';
        }
        echo $object->show(), "\n";
    }
}
--EXPECT--
1 base own Base::secret Base
1 base own Base::secret Base
1 redeclared own Base::secret Redeclares
2 hooked own Base::secret Base
Cannot modify protected(set) readonly property Unrelated::$number from global scope unrelated
2 base own Base::secret Base
2 base own Base::secret Base
2 redeclared own Base::secret Redeclares
4 hooked own Base::secret Base
Cannot modify protected(set) readonly property Unrelated::$number from global scope unrelated
