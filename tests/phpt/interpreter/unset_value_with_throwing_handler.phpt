--TEST--
A property gets the null of an unset variable although the handler throws
--FILE--
<?php
class Holder { public $plain = 1; public ?int $nullable = 1; }
set_error_handler(function ($level, $message) { throw new ErrorException($message); });
$holder = new Holder;
$bag = new stdClass;
try { $holder->plain = $unset; } catch (ErrorException $error) { echo $error->getMessage(), "\n"; }
try { $holder->nullable = $unset; } catch (ErrorException) {}
try { $bag->made = $unset; } catch (ErrorException) {}
echo json_encode([$holder, $bag]), "\n";
?>
--EXPECT--
Undefined variable $unset
[{"plain":null,"nullable":null},{"made":null}]
