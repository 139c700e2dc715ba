--TEST--
An unset key in a literal is not deprecated, and echo prints although the handler throws
--FILE--
<?php
function f() { var_dump([$u => 1]); var_dump([$u => $v]); $n = null; var_dump([$n => 1]); }
f();
set_error_handler(function ($l, $m) { throw new ErrorException($m); });
try { echo [1]; } catch (Exception $e) { echo " ", $e->getMessage(), "\n"; }
try { print [1]; } catch (Exception $e) { echo " ", $e->getMessage(), "\n"; }
try { echo NAN; } catch (Exception $e) { echo " ", $e->getMessage(), "\n"; }
?>
--EXPECTF--

Warning: Undefined variable $u in %s on line 2
array(1) {
  [""]=>
  int(1)
}

Warning: Undefined variable $v in %s on line 2

Warning: Undefined variable $u in %s on line 2
array(1) {
  [""]=>
  NULL
}

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 2
array(1) {
  [""]=>
  int(1)
}
Array Array to string conversion
Array Array to string conversion
NAN unexpected NAN value was coerced to string
