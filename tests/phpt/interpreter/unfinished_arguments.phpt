--TEST--
Skipped defaults are made before types are checked, and arguments are freed before their receiver
--FILE--
<?php
class Loud {
    function __construct(public string $name) { echo "+$name "; }
    function __destruct() { echo "~$this->name "; }
    function take(...$arguments) {}
}
function typed(int $first, $skipped = new Loud('default'), $last = 0) { echo 'body '; }
function fail() { throw new Error('failed'); }
foreach ([
    fn() => typed('x', last: 1),
    fn() => typed('x'),
    fn() => typed(1, last: 1),
    fn() => typed(1, null, 1),
    fn() => (new Loud('receiver'))->take(new Loud('argument'), fail(), ...[1]),
] as $case) {
    try { $case(); } catch (Error $e) { echo 'caught '; unset($e); }
    echo "|\n";
}
--EXPECT--
+default caught ~default |
caught |
+default body ~default |
body |
+receiver +argument ~argument ~receiver caught |
