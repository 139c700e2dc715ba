--TEST--
A method's prototype is in the interface that the class implements, even one that redeclares it
--FILE--
<?php
interface A { function f(); }
interface B extends A { function f(); }
interface C { function f(); }
interface D extends A, C { function f(); }
interface D2 extends A, C { }
class E implements B { function f() {} }
class F implements A, C { function f() {} }
class G extends E { function f() {} }
class H implements A { function f() {} }
class I extends H { function f() {} }
class J extends H implements B { function f() {} }
class J2 extends H implements B { }
class K implements D { function f() {} }
class L implements D2 { function f() {} }
class M implements B, A { function f() {} }
class N implements A, B { function f() {} }
abstract class O implements B { abstract function f(); }
class P extends O { function f() {} }
interface S { function __toString(): string; }
class T implements S { function __toString(): string { return ''; } }
foreach (explode(' ', 'A B C D D2 E F G H I J J2 K L M N O P S T') as $c) {
    $m = (new ReflectionClass($c))->getMethods()[0];
    echo $c, ': ', $m->hasPrototype() ? $m->getPrototype()->class : 'none', "\n";
}
--EXPECT--
A: none
B: none
C: none
D: none
D2: none
E: B
F: C
G: B
H: A
I: A
J: B
J2: B
K: D
L: A
M: A
N: B
O: B
P: B
S: none
T: Stringable
