--TEST--
Parameters show their types and defaults
--FILE--
<?php
function f(int|string|null $a, (Countable&Traversable)|array $b, ?iterable &$c = null, $d = PHP_INT_SIZE, $e = new stdClass, mixed ...$rest): ?int {}
foreach ((new ReflectionFunction('f'))->getParameters() as $p) {
    $type = $p->getType();
    echo $p, ' ', $type ? $type::class : '-';
    if ($type instanceof ReflectionUnionType) echo ' ', implode(', ', $type->getTypes());
    if ($p->isDefaultValueAvailable()) echo ' ', get_debug_type($p->getDefaultValue()), ' ', $p->getDefaultValueConstantName();
    echo "|\n";
}
echo new ReflectionFunction('strpos');
--EXPECT--
Parameter #0 [ <required> string|int|null $a ] ReflectionUnionType string, int, null|
Parameter #1 [ <required> (Countable&Traversable)|array $b ] ReflectionUnionType Countable&Traversable, array|
Parameter #2 [ <optional> Traversable|array|null &$c = NULL ] ReflectionNamedType null |
Parameter #3 [ <optional> $d = PHP_INT_SIZE ] - int PHP_INT_SIZE|
Parameter #4 [ <optional> $e = new \stdClass() ] - stdClass |
Parameter #5 [ <optional> mixed ...$rest ] ReflectionNamedType|
Function [ <internal:standard> function strpos ] {

  - Parameters [3] {
    Parameter #0 [ <required> string $haystack ]
    Parameter #1 [ <required> string $needle ]
    Parameter #2 [ <optional> int $offset = 0 ]
  }
  - Return [ int|false ]
}
