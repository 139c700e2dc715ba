--TEST--
compact and func_get_args in compiled code see references, changes and unset variables
--FILE--
<?php
class Noisy
{
    function __construct(public $name) {}
    function __destruct() { $GLOBALS['log'] .= "~$this->name"; }
}
function packed($i, &$shared)
{
    $text = "t$i";
    $object = new Noisy($i);
    if ($i % 50 != 49) {
        $maybe = [$i];
    }
    $result = @compact('text', 'shared', 'object', 'maybe', 'i');
    $text .= '!';
    $shared++;
    return [$result, compact('text', 'text'), $text];
}
function arguments($a, &$b = null, $c = 'default')
{
    $a = "$a changed";
    if ($a[0] == '7') {
        unset($a);
    }
    $all = func_get_args();
    $b = 'later';
    return $all;
}
function generated($a, $b = 2)
{
    yield func_get_args();
    $a = new Noisy('g');
    yield func_get_args();
}
$log = '';
$shared = 0;
for ($i = 0; $i < 300; $i++) {
    $b = [$i];
    $log .= $last = json_encode([packed($i, $shared), arguments($i), arguments($i, $b), arguments($i, $b, new Noisy('c')),
        arguments($i, $b, 3, 4), arguments($i, c: 5), [...generated("$i")], compact('i', 'b'), max(...range(0, $i + 1))]);
}
echo md5($log), " $last\n";
function dynamic($i) { $name = 'compact'; compact('i'); return $name('i'); }
for ($i = $refusals = 0; $i < 300; $i++) {
    try {
        dynamic($i);
    } catch (Error $error) {
        $refusals++;
    }
}
echo $refusals, ' ', $error->getMessage(), "\n";
--EXPECT--
ddec23fd38ffba4286fcad37c14f244f [[{"text":"t299","shared":299,"object":{"name":299},"i":299},{"text":"t299!"},"t299!"],["299 changed"],["299 changed",[299]],["299 changed","later",{"name":"c"}],["299 changed","later",3,4],["299 changed",null,5],[["299"],[{"name":"g"}]],{"i":299,"b":"later"},300]
300 Cannot call compact() dynamically
