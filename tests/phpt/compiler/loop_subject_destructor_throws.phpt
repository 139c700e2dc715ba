--TEST--
A catch inside a loop does not see its subject's destructor throw on return
--FILE--
<?php
class Bomb { function __destruct() { throw new Exception('boom'); } }
function f() {
    try {
        foreach ([1, new Bomb] as $n) {
            try { return 'returned'; } catch (Exception) { echo "wrong catch\n"; }
        }
    } catch (Exception $e) {
        return 'outer ' . $e->getMessage();
    }
}
echo f(), "\n";
--EXPECT--
outer boom
