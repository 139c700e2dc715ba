--TEST--
yield from: shared delegates, results, exceptions and deep chains
--FILE--
<?php
function leaf() { $sent = yield 1; yield $sent; try { yield 3; } catch (Exception $e) { yield 'caught'; } return 'result'; }
function outer($inner) { $result = yield from $inner; yield from ['k' => $result]; }
$shared = leaf();
[$a, $b] = [outer($shared), outer($shared)];
echo json_encode([$a->current(), $b->current(), $a->send('sent'), $b->current()]), "\n";
$b->next();
echo json_encode([$a->current(), $a->throw(new Exception)]), "\n";
$a->next();
echo json_encode([$a->key(), $a->current()]), "\n";

function deep($n) { if ($n) { yield from deep($n - 1); } else { for ($i = 0; $i < 50000; $i++) yield $i; } }
$sum = 0;
foreach (deep(20000) as $i) $sum += $i;
echo $sum, "\n";
$abandoned = deep(20000);
$abandoned->current();
unset($abandoned);

function guarded() { try { yield 1; } catch (Throwable) { echo "not caught\n"; } finally { echo "finally\n"; } }
$generator = guarded();
$generator->current();
unset($generator);
--EXPECT--
[1,1,"sent","sent"]
[3,"caught"]
["k","result"]
1249975000
finally
