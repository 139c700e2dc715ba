--TEST--
The callee decides how a chain is passed, and its keys are evaluated once
--FILE--
<?php
function t($v) { echo "t($v) "; return $v; }
$set = function (&$x) { $x = 'set'; };
$get = fn($x) => var_export($x, true);
$a = ['k' => ['n' => 1]];
echo $get($a[t('k')][t('n')]), "\n";
$set($a[t('new')][]);
$set(x: $a[t('named')]);
echo json_encode($a), "\n";
foreach ([fn() => $get($a[]), fn() => $set([1][0]), fn() => $set(1)] as $bad) {
    try { $bad(); } catch (Error $e) { echo preg_replace('/\{.*\}/', 'f', $e->getMessage()), "\n"; }
}
--EXPECT--
t(k) t(n) 1
t(new) t(named) {"k":{"n":1},"new":["set"],"named":"set"}
Cannot use [] for reading
Cannot use temporary expression in write context
f(): Argument #1 ($x) could not be passed by reference
