--TEST--
Spreads, splices and searches of shared lists leave them as they were; wordwrap skips within a line
--FILE--
<?php
function spreads(array $a, array $b, $x) { return [...$a, $x, ...$b]; }
function splices(array $list, $x) {
    $front = $middle = $list;
    array_unshift($front, $x, $x);
    $removed = array_splice($middle, 1, 2, [$x]);
    return [$front, $middle, $removed, $list];
}
$held = 'held';
for ($turn = 0; $turn < 600; $turn++) {
    $list = ['a', "b$turn"[0], [1], &$held];
    $results = [spreads($list, [], 1), spreads([], $list, 2), splices($list, 'x')];
    if ($turn > 500) $results[] = spreads(['k' => 1], [5 => 'five'], 3);
    $results[] = [in_array('a', $list, true), array_search(0.5, [1.5, '0.5', 0.5]), key($list), array_keys($list)];
    $seen[json_encode($results)] = true;
}
echo implode("\n", array_keys($seen)), "\n";
foreach ([[5, "\n"], [1, "\n"], [0, "\n"], [4, ' '], [PHP_INT_MAX, '|']] as [$width, $break])
    echo json_encode(wordwrap("one two\nthree  seventeen x y z", $width, $break)), "\n";
--EXPECT--
[["a","b",[1],"held",1],[2,"a","b",[1],"held"],[["x","x","a","b",[1],"held"],["a","x","held"],["b",[1]],["a","b",[1],"held"]],[true,1,0,[0,1,2,3]]]
[["a","b",[1],"held",1],[2,"a","b",[1],"held"],[["x","x","a","b",[1],"held"],["a","x","held"],["b",[1]],["a","b",[1],"held"]],{"k":1,"0":3,"1":"five"},[true,1,0,[0,1,2,3]]]
"one\ntwo\nthree\n seventeen\nx y z"
"one\ntwo\nthree\n seventeen\nx\ny\nz"
"one\ntwo\nthree\n\nseventeen\nx\ny\nz"
"one two\nthree  seventeen x y z"
"one two\nthree  seventeen x y z"
