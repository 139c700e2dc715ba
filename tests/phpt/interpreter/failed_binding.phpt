--TEST--
A variable does not become a reference if binding it fails
--FILE--
<?php
class Loud {
    public int $typed = 0;
    static int $shared = 0;
    function __construct(public string $name) {}
    function __destruct() { echo "~$this->name\n"; }
}
$first = new Loud('first');
$property = new Loud('property');
$typed = new Loud('typed');
$static = new Loud('static');
$element = new Loud('element');
$number = 1;
try { $number->p = &$property; } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { $first->typed = &$typed; } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { Loud::$shared = &$static; } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { $number[0] = &$element; } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { $number[0] = &$unset; } catch (Error $e) { var_dump(array_key_exists('unset', get_defined_vars())); }
function bind($value) {
    $list[0] = &$value;
    $value = ($list[1] = &$value) + 1;
    $list[2] = &$list;
    return $list[2][0] + $list[1];
}
for ($i = $sum = 0; $i < 400; $i++) $sum += bind($i);
echo $sum, "\n";
--EXPECT--
Attempt to modify property "p" on int
Cannot assign Loud to property Loud::$typed of type int
Cannot assign Loud to property Loud::$shared of type int
Cannot use a scalar value as an array
bool(false)
160400
~element
~static
~typed
~property
~first
