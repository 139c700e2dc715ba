--TEST--
serialize and unserialize keep references, identity and the order of wake-ups
--FILE--
<?php
class Item {
    public int $count = 1;
    private $peer;
    function __construct(public string $name) { $this->peer = $this; }
    function __wakeup() { echo "wake $this->name\n"; }
}
$a = new Item('a');
$data = [$a, new Item('b'), $a, &$a->count];
echo strtr($text = serialize($data), "\0", '~'), "\n";
$copy = unserialize($text);
$copy[3] = 7;
var_dump($copy[0] === $copy[2], $copy[0]->count);
try {
    $copy[3] = 'text';
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
echo get_class(unserialize($text, ['allowed_classes' => false])[0]), "\n";
set_error_handler(fn($level, $message) => print("$message\n"));
foreach (['a:1:{i:0;R:9;}', 'a:999999999:{', 's:5:"ab";', 'i:1;x'] as $bad) var_dump(unserialize($bad));
--EXPECT--
a:4:{i:0;O:4:"Item":3:{s:5:"count";i:1;s:10:"~Item~peer";r:2;s:4:"name";s:1:"a";}i:1;O:4:"Item":3:{s:5:"count";i:1;s:10:"~Item~peer";r:6;s:4:"name";s:1:"b";}i:2;r:2;i:3;R:3;}
wake a
wake b
bool(true)
int(7)
Cannot assign string to reference held by property Item::$count of type int
__PHP_Incomplete_Class
unserialize(): Error at offset 13 of 14 bytes
bool(false)
unserialize(): Error at offset 13 of 13 bytes
bool(false)
unserialize(): Error at offset 2 of 9 bytes
bool(false)
unserialize(): Extra data starting at offset 4 of 5 bytes
int(1)
