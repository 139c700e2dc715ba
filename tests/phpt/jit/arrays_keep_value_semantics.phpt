--TEST--
Writes in place never show through another variable
--FILE--
<?php
class Bag { public $items = [1, 2]; }
function changed(array $list) { $list[0] = 'changed'; $list[] = 'added'; return $list; }
function check($i) {
    $a = [$i, [$i]];
    $b = $a;
    $inner = $a[1];
    $a[1][0] = 'inner';
    $a[] = $a;
    $bag = new Bag;
    $bag->items[] = $i;
    $before = $bag->items;
    $bag->items[0] = 'bag';
    $text = "n$i";
    $copy = $text;
    $text .= '+';
    return json_encode([$a, $b, $inner, changed($b), $b, $before, $bag->items, $copy, $text]);
}
for ($i = 0; $i < 2000; $i++) $last = check($i);
echo $last, "\n";
--EXPECT--
[[1999,["inner"],[1999,["inner"]]],[1999,[1999]],[1999],["changed",[1999],"added"],[1999,[1999]],[1,2,1999],["bag",2,1999],"n1999","n1999+"]
