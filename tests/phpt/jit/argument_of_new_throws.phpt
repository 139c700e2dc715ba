--TEST--
An object whose argument's destructor throws was never constructed
--FILE--
<?php
class Plain { function __destruct() { echo "destructed\n"; } }
class Thrower { function __destruct() { throw new Exception; } }
function make() { return new Plain(new Thrower); }
for ($i = 0, $caught = 0; $i < 300; $i++) {
    try { make(); } catch (Exception) { $caught++; }
}
echo $caught, "\n";
--EXPECT--
300
