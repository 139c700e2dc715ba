--TEST--
Keys come first, then the value, then the walk; locals are read last
--FILE--
<?php
function t($v) { echo "t($v) "; return $v; }
function grow() { $GLOBALS['a'] = ['x' => ['old' => 0]]; echo "grow "; return 'v'; }
$a = [];
$a[t('x')][t('y')] = grow();
echo json_encode($a), "\n";
$i = 0; $b = [];
$b[$i] = ++$i;
$b[$i++] = $i;
echo json_encode($b), "\n";
$n = 1;
echo $n + $n++, " ", $n . ($n = 7) . $n, "\n";
$c = [1];
$c[1] = $c;
echo json_encode($c), "\n";
$d = [];
$d[t('k')] ??= t(1);
$d[t('k')] ??= t(2);
echo json_encode($d), "\n";
--EXPECT--
t(x) t(y) grow {"x":{"old":0,"y":"v"}}
{"1":2}
3 777
[1,[1]]
t(k) t(1) t(k) {"k":1}
