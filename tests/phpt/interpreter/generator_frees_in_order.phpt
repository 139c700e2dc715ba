--TEST--
A dropped generator frees its locals before its temporaries, and takes no id to run finally
--FILE--
<?php
class D
{
    function __construct(public $name, $fails = false) { if ($fails) throw new Exception("no $name"); }
    function __destruct() { echo "~$this->name "; }
    function take(...$all) { return $this->name; }
}
function loop($local)
{
    try { foreach ([new D('subject'), 1] as $key => $_) { unset($_); yield; } } catch (Exception) {}
}
function guarded()
{
    try { yield; } finally { echo spl_object_id(new stdClass), "\n"; }
}
function delegating()
{
    yield new Traced;
    yield from [new Traced, 1];
}
class Traced { function __destruct() { echo debug_backtrace()[1]['function'] ?? 'nothing', "\n"; } }
foreach ([loop(new D('local')), guarded(), delegating()] as $generator)
    $generator->current();
$generator->next();
$generator->next();
$generator = null;
--EXPECT--
~local ~subject 2
delegating
nothing
