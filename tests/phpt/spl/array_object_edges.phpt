--TEST--
ArrayObject: absent properties, references and messages
--INI--
error_reporting=2
--FILE--
<?php
class Bag extends ArrayObject { public $open = 'declared'; private $hidden = 'private'; }
$bag = new Bag(['open' => 1, 'hidden' => 2], ArrayObject::ARRAY_AS_PROPS);
unset($bag->open);
var_dump($bag->open, $bag->hidden);
$variable = 3;
$bag['bound'] = &$variable;
$variable++;
var_dump($bag['bound']);
try { $bag[[]] = 1; } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
var_dump((new ReflectionClass(SplFileObject::class))->isCloneable());
try { unserialize('O:7:"Missing":0:{}')->run(); } catch (Error $error) { echo substr($error->getMessage(), 0, 40), "\n"; }
--EXPECT--
int(1)
int(2)
int(4)
Cannot access offset of type array on Bag
bool(false)
The script tried to call a method on an
