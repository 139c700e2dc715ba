--TEST--
A class reaches its own private members under a subclass's namesakes
--FILE--
<?php
class A {
    private $value = 'A';
    private function who() { return 'A'; }
    function show() { echo $this->value, $this->who(), call_user_func([$this, 'who']), json_encode(get_object_vars($this)), "\n"; }
}
class B extends A { public $value = 'B'; function who() { return 'B'; } }
$b = new B;
$b->show();
echo $b->value, $b->who(), "\n";
var_dump($b);
--EXPECT--
AAA{"value":"A"}
BB
object(B)#1 (2) {
  ["value":"A":private]=>
  string(1) "A"
  ["value"]=>
  string(1) "B"
}
