--TEST--
An incompatible override is a fatal error that prints both signatures
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function f(int|string $a, array $b = [], &...$rest): ?self {} }
class B extends A { function f(int $a, $b = 'a long default', &...$rest): static {} }
--EXPECTF--
Fatal error: Declaration of B::f(int $a, $b = 'a long def...', &...$rest): static must be compatible with A::f(string|int $a, array $b = [], &...$rest): ?A in %s on line 3
