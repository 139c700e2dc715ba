--TEST--
An exception frees begun calls from the innermost, and then other temporaries from the oldest
--FILE--
<?php
class D
{
    function __construct(public $name, $fails = false) { if ($fails) throw new Exception("no $name"); }
    function __destruct() { echo "~$this->name "; }
    function take(...$all) { return $this->name; }
}
function fail() { throw new Exception; }
function run()
{
    foreach ([new D('subject')] as $key => $_) {
        unset($_);
        [new D('a'), (new D('outer'))->take(new D('b'), new D('c'), [new D('d'), (new D('inner'))->take(new D('e'), fail())])];
    }
}
function construct()
{
    [$first = new stdClass, $first = null, new D('last', true)];
}
for ($i = 0; $i < 3; $i++) {
    try { run(); } catch (Exception) { echo "\n"; }
    try { construct(); } catch (Exception $e) { $ids = [new stdClass, new stdClass]; }
    echo implode(' ', array_map('spl_object_id', $ids)), "\n";
    unset($e, $ids);
}
--EXPECT--
~e ~inner ~b ~c ~outer ~subject ~a ~d 
6 9
~e ~inner ~b ~c ~outer ~subject ~a ~d 
5 8
~e ~inner ~b ~c ~outer ~subject ~a ~d 
3 7
