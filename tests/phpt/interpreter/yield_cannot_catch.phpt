--TEST--
What the destructor of the previous value throws at a yield ends the generator, past its handlers
--FILE--
<?php
class Thrower { function __destruct() { throw new Exception('from a destructor'); } }
function values()
{
    try {
        yield new Thrower;
        yield 2;
    } catch (Exception) {
        echo "caught inside\n";
    } finally {
        echo "finally\n";
    }
}
for ($i = 0; $i < 3; $i++) {
    $generator = values();
    try { $generator->next(); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
    var_dump($generator->valid());
}
--EXPECT--
from a destructor
bool(false)
from a destructor
bool(false)
from a destructor
bool(false)
