--TEST--
Members are listed with inherited ones, but not an ancestor's private ones
--FILE--
<?php
class Base { const A = 1; private const HIDDEN = 2; protected static $count = 3; private $secret; public ?int $id = null; private function own() {} function run() {} }
final class Child extends Base implements Countable { const B = self::A + 1; public readonly string $name; function count(): int { return 0; } }
$class = new ReflectionClass(Child::class);
$names = fn($list) => implode(' ', array_map(fn($m) => "$m->class::$m->name", $list));
echo $names($class->getMethods()), "\n", $names($class->getProperties()), "\n";
echo json_encode([$class->getConstants(), $class->getDefaultProperties(), $class->getInterfaceNames(), $class->getModifiers()]), "\n";
$class->setStaticPropertyValue('count', 4);
echo json_encode($class->getStaticProperties()), "\n";
echo $class->getProperty('name'), $class->getMethod('count')->getPrototype()->class, "\n";
try { $class->getProperty('secret'); } catch (ReflectionException $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
Child::count Base::run
Child::name Base::count Base::id
[{"B":2,"A":1},{"count":3,"id":null},["Countable"],32]
{"count":4}
Property [ public protected(set) readonly string $name ]
Countable
Property Child::$secret does not exist
