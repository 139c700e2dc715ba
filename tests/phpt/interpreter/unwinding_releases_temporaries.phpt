--TEST--
A throw releases half-made calls and loops, and does not destruct an unconstructed object
--FILE--
<?php
class Noisy {
    public function __construct(public string $name = '') {}
    public function __destruct() { echo "destruct $this->name\n"; }
    public function take(...$all) {}
}
function fail() { throw new Exception('failed'); }
$cases = [
    fn() => (new Noisy('receiver'))->take(fail()),
    fn() => new Noisy(fail()),
    fn() => [new Noisy('element'), fail()],
    function () { foreach ([new Noisy('subject')] as $key => $_) { unset($_); fail(); } },
    function () { try { return new Noisy('returned'); } finally { fail(); } },
    fn() => @fail(),
];
foreach ($cases as $case) {
    try { $case(); } catch (Exception $e) { echo "caught\n"; }
}
var_dump(error_reporting() === E_ALL);
--EXPECT--
destruct receiver
caught
caught
destruct element
caught
destruct subject
caught
destruct returned
caught
caught
bool(true)
