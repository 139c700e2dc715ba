--TEST--
A closing generator, a chosen closure and failed updates leave what PHP leaves
--FILE--
<?php
class D
{
    function __construct(public $name, $fails = false) { if ($fails) throw new Exception("no $name"); }
    function __destruct() { echo "~$this->name "; }
    function take(...$all) { return $this->name; }
}
function closing() { try { yield new D('yielded'); } finally { yield new D('refused'); } }
try { $closing = closing(); $closing->current(); $closing = null; } catch (Error) {}
function named($name) { $local = new D('local'); $$name = new D('named'); yield; }
named('other')->current();
class Maker { function make() { return spl_object_id(new stdClass); } }
echo ($argc ?? true ? (new Maker)->make(...) : null)(), "\n";
try { $object = new stdClass; $object['key'] .= 'x'; } catch (Error $e) { echo $e->getPrevious()->getMessage(), "\n"; }
set_error_handler(function ($level, $message) { throw new ErrorException($message); });
function update() { $count = 5; try { $count *= $unset; } catch (ErrorException) {} try { $text .= $unset; } catch (ErrorException) {} var_dump($count, $text); }
update();
--EXPECT--
~refused ~yielded ~named ~local 2
Cannot use object of type stdClass as array
int(0)
string(0) ""
