--TEST--
Enum cases are found by value, and cannot be changed or cloned
--FILE--
<?php
const BASE = 10;
enum Level: int { case Low = BASE; case High = BASE * 2; const Default = self::Low; }
var_dump(Level::from('20'), Level::tryFrom(3), Level::Default, Level::cases(), Level::Low < Level::High);
foreach ([fn() => Level::from(1), fn() => clone Level::Low, function () { $low = Level::Low; $low->value = 1; }] as $action) {
    try { $action(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
enum(Level::High)
NULL
enum(Level::Low)
array(2) {
  [0]=>
  enum(Level::Low)
  [1]=>
  enum(Level::High)
}
bool(false)
1 is not a valid backing value for enum Level
Trying to clone an uncloneable object of class Level
Cannot modify readonly property Level::$value
