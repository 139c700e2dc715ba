--TEST--
An exit that stands earlier in nested loops changes the order in which an exception frees their subjects
--FILE--
<?php
class Loud {
    function __construct(private string $name) {}
    function __destruct() { echo "~$this->name "; }
}
function held(string $name) { return [1, new Loud($name)]; }
function fail() { throw new Exception; }
function before($no) {
    foreach (held('a') as $_) foreach (held('b') as $_) { if ($no) return; fail(); }
}
function after($no) {
    foreach (held('a') as $_) foreach (held('b') as $_) { fail(); if ($no) return; }
}
function between($no) {
    foreach (held('a') as $_) foreach (held('b') as $_) {
        if ($no) return 1;
        foreach (held('c') as $_) foreach (held('d') as $_) [new Loud('e'), fail()];
    }
}
function in_sibling($no) {
    foreach (held('a') as $_) foreach (held('b') as $_) {
        foreach ([1] as $_) if ($no) return;
        foreach (held('c') as $_) fail();
    }
}
function in_earlier_loops($no) {
    foreach ([1] as $_) foreach ([1] as $_) if ($no) return;
    foreach (held('a') as $_) foreach (held('b') as $_) fail();
}
function beside_expression($no) {
    foreach (held('a') as $_) {
        foreach ([1] as $_) if ($no) return;
        new Loud('b') == (new Loud('c') == fail());
    }
}
function breaking($no) {
    foreach (held('a') as $_) foreach (held('b') as $_) foreach (held('c') as $_) { if ($no) break 3; fail(); }
}
function continuing($no) {
    foreach (held('a') as $_) foreach (held('b') as $_) foreach (held('c') as $_) { if ($no) continue 3; fail(); }
}
function jumping($no) {
    foreach (held('a') as $_) foreach (held('b') as $_) { if ($no) goto out; fail(); }
    out:
}
function caught_within($no) {
    foreach (held('a') as $_) {
        try {
            foreach (held('b') as $_) foreach (held('c') as $_) { if ($no) return; fail(); }
        } catch (Exception) { echo 'caught '; break; }
    }
}
function by_reference($no) {
    foreach (held('a') as &$_) foreach (held('b') as &$_) { if ($no) return; fail(); }
}
function generator($no) {
    foreach (held('a') as $_) foreach (held('b') as $_) { if ($no) return; yield; }
}
function suspended($no) { generator($no)->current(); }
foreach (['before', 'after', 'between', 'in_sibling', 'in_earlier_loops', 'beside_expression', 'breaking',
          'continuing', 'jumping', 'caught_within', 'by_reference', 'suspended'] as $function) {
    try { $function(false); } catch (Exception) {}
    echo "$function\n";
}
--EXPECT--
~b ~a before
~a ~b after
~b ~a ~c ~d ~e between
~b ~a ~c in_sibling
~a ~b in_earlier_loops
~a ~b ~c beside_expression
~a ~c ~b breaking
~a ~c ~b continuing
~b ~a jumping
~c ~b caught ~a caught_within
~b ~a by_reference
~b ~a suspended
