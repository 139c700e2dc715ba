--TEST--
Objects, tuples and closures that a region makes and frees let go of their fields in order
--FILE--
<?php
class Noisy {
    function __construct(public $name) {}
    function __destruct() { echo "~$this->name "; }
    function make($other) {
        $closure = fn () => [$this, $other];
        $static = static fn () => static::class;
        return count($closure()) . $static();
    }
}
class Pair {
    function __construct(public $first, public $second, public int $number = 0) {}
}
function pair($a, $b) {
    $pair = new Pair($a, $b);
    $tuple = [$a, $b, $a];
    $closure = fn () => $a === $b;
    return spl_object_id($pair) . count($tuple) . +$closure();
}
function last_owners($i) {
    $kept = new Noisy("kept$i");
    $pair = new Pair($kept, new Noisy("second$i"));
    $pair = null;
    $tuple = [$kept, new Noisy("element$i"), $kept];
    $tuple = null;
    $twice = new Noisy("twice$i");
    $pair = new Pair($twice, $twice);
    $twice = null;
    $pair = null;
    echo 'end ';
}
function referred_to($i) {
    $pair = new Pair("a$i", 0, $i);
    $reference = &$pair->number;
    $pair = null;
    $reference = 'no longer an int';
    return $reference;
}
$text = str_repeat('x', 3);
for ($i = 0; $i < 4; $i++) {
    echo pair($text, $text), ' ', pair([$i], 'literal'), ' ', (new Noisy("self$i"))->make(new Noisy("other$i")), ' ';
    last_owners($i);
    echo referred_to($i), "\n";
}
echo $text, "\n";
?>
--EXPECT--
131 230 ~other0 ~self0 2Noisy ~second0 ~element0 ~twice0 end ~kept0 no longer an int
131 330 ~other1 ~self1 2Noisy ~second1 ~element1 ~twice1 end ~kept1 no longer an int
131 430 ~other2 ~self2 2Noisy ~second2 ~element2 ~twice2 end ~kept2 no longer an int
131 230 ~other3 ~self3 2Noisy ~second3 ~element3 ~twice3 end ~kept3 no longer an int
xxx
