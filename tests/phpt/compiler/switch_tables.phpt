--TEST--
A jump table agrees with loose and strict comparison for every subject
--FILE--
<?php
function loose($v) { switch ($v) { case 0: return 'zero'; case 1: return 'one'; case 1: return 'again'; default: return 'other'; case 2: return 'two'; } }
function words($v) { switch ($v) { case 'a': return 'A'; case 'b': return 'B'; case '': return 'empty'; } return 'none'; }
function strict($v) { return match ($v) { 0, 1 => 'small', 2 => 'two', default => 'other' }; }
foreach ([0, 1, 2, 3, '1', '2.0', 1.0, true, null, 'b', []] as $v)
    echo json_encode($v), ': ', loose($v), ' ', words($v), ' ', strict($v), "\n";
--EXPECT--
0: zero none small
1: one none small
2: two none two
3: other none other
"1": one none other
"2.0": two none other
1: one none other
true: one A other
null: zero empty other
"b": other B other
[]: other none other
