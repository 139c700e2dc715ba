--TEST--
A foreach over a list stays on its element while others come and go
--FILE--
<?php
$list = new SplDoublyLinkedList();
foreach (range(0, 5) as $number) $list[] = $number;
foreach ($list as $key => $value) {
    echo "$key=$value ";
    if ($value === 1) $list->unshift(-1);
    if ($value === 2) $list->shift();
    foreach ($list as $inner) if ($value === 4) break;
    if ($value === 4) unset($list[4]);
}
--EXPECT--
0=0 1=1 2=2 3=3 4=4
