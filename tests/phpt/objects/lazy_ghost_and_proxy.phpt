--TEST--
Lazy objects initialize at first use, and a failed ghost goes back to being lazy
--FILE--
<?php
class Account { public int $id; public array $tags = ['new']; }
$class = new ReflectionClass('Account');
$attempts = 0;
$ghost = $class->newLazyGhost(function ($account) use (&$attempts) {
    $account->id = ++$attempts;
    if ($attempts === 1) throw new Exception('not yet');
});
try { $ghost->tags[] = 'lost'; } catch (Exception $e) { echo $e->getMessage(), "\n"; }
var_dump($class->isUninitializedLazyObject($ghost), $ghost->id);
$proxy = $class->newLazyProxy(fn() => $ghost);
$proxy->tags[] = 'shared';
echo json_encode($ghost), json_encode(clone $proxy), "\n";
--EXPECT--
not yet
bool(true)
int(2)
{"id":2,"tags":["new","shared"]}{"id":2,"tags":["new","shared"]}
