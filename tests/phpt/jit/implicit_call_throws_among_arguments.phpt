--TEST--
The receiver of an offset method or hook that throws is freed before the call that waits for it
--FILE--
<?php
ini_set('zend.exception_ignore_args', '1');
class Loud {
    static $order = '';
    function __construct(private string $name) {}
    function __destruct() { self::$order .= $this->name; }
    function take($value) {}
}
class Box extends Loud implements ArrayAccess {
    static $fails;
    static function fail() { if (self::$fails) throw new Exception; }
    public $hooked { get => self::fail(); }
    function __get($name) { self::fail(); }
    function offsetGet($key): mixed { self::fail(); return 1; }
    function offsetExists($key): bool { self::fail(); return true; }
    function offsetSet($key, $value): void { self::fail();  }
    function offsetUnset($key): void {}
}
$orders = [];
foreach ([
    fn () => new Loud('call ')->take(new Box('box ')[0]),
    fn () => new Loud('call ')->take(new Box('box ')[new Loud('key ')]),
    fn () => new Loud('call ')->take(new Box('box ')['a'] ?? 1),
    fn () => new Loud('call ')->take(isset(new Box('box ')[new Loud('key ')])),
    fn () => new Loud('call ')->take(new Box('box ')->hooked),
    fn () => new Loud('call ')->take(new Box('box ')->magic),
    function () { (fn () => new Box('box '))()[new Loud('key ')] = new Loud('value '); },
] as $case => $run) {
    for ($i = 0; $i < 1000; $i++) {
        Box::$fails = $i >= 500;
        Loud::$order = '';
        try { $run(); } catch (Exception $e) { unset($e); }
        $orders["$case: " . trim(Loud::$order)] = true;
    }
}
echo implode("\n", array_keys($orders)), "\n";
--EXPECT--
0: box call
1: key box call
2: box call
3: key box call
4: box call
5: box call
6: value key box
