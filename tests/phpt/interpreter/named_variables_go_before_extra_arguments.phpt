--TEST--
Variables made by name are freed before the extra arguments
--FILE--
<?php
class Noisy {
    function __construct(public $name) {}
    function __destruct() { echo "~$this->name "; }
}
function plain($parameter) {
    ${'by' . 'name' . func_num_args()} = new Noisy('named');
    $local = new Noisy('local');
}
function generator($parameter) {
    ${'by' . 'name' . func_num_args()} = new Noisy('named');
    $local = new Noisy('local');
    yield;
}
for ($i = 0; $i < 3; $i++) {
    plain(new Noisy('parameter'), new Noisy('extra'));
    foreach (generator(new Noisy('parameter'), new Noisy('extra')) as $unused);
    echo ".\n";
}
?>
--EXPECT--
~parameter ~local ~named ~extra ~named ~parameter ~local ~extra .
~parameter ~local ~named ~extra ~named ~parameter ~local ~extra .
~parameter ~local ~named ~extra ~named ~parameter ~local ~extra .
