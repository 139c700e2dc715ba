--TEST--
Every way out of a try block runs its finally blocks in order
--FILE--
<?php
function leave($how) {
    foreach ([1, 2] as $turn) {
        try {
            try {
                switch ($how) {
                    case 'break': break 2;
                    case 'continue': continue 2;
                    case 'return': return "returned $turn";
                    case 'goto': goto out;
                    case 'throw': throw new Exception('first');
                }
            } finally {
                echo "inner ";
                if ($how === 'throw') throw new Exception('second');
            }
        } finally {
            echo "outer ";
        }
    }
    return 'ended';
    out:
    return 'jumped';
}
foreach (['break', 'continue', 'return', 'goto', 'throw', 'fall'] as $how) {
    try { echo leave($how), "\n"; }
    catch (Exception $e) { echo $e->getMessage(), ' after ', $e->getPrevious()->getMessage(), "\n"; }
}
function overrides() { try { throw new Exception('lost'); } finally { return 'kept'; } }
function copies() { $x = 1; try { return $x; } finally { $x = 2; } }
function &shares(array &$a) { try { return $a[0]; } finally { $a[0]++; } }
$list = [1]; $r = &shares($list); $r *= 10;
echo overrides(), ' ', copies(), ' ', $list[0], "\n";
--EXPECT--
inner outer ended
inner outer inner outer ended
inner outer returned 1
inner outer jumped
inner outer second after first
inner outer inner outer ended
kept 1 20
