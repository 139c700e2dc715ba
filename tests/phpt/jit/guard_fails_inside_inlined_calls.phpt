--TEST--
A wrong guess deep in inlined calls keeps every frame's variables
--FILE--
<?php
function inner($x, $label) { $before = "$label:"; $sum = $x + 1; return $before . $sum; }
function middle($x) { $kept = [$x, 'm']; $text = inner($x, $kept[1]); return $text . '/' . count($kept); }
function outer($x) { $box = new stdClass; $box->v = $x; return middle($x) . '/' . $box->v; }
for ($i = 0; $i < 3000; $i++) {
    $result = outer($i < 2998 ? $i : ($i === 2998 ? 1.5 : '7'));
    if ($i > 2996) echo $result, "\n";
}
--EXPECT--
m:2998/2/2997
m:2.5/2/1.5
m:8/2/7
