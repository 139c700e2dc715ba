--TEST--
call_user_func checks its callback first, and hands its arguments over
--FILE--
<?php
class Noisy {
    function __destruct() { echo 'destruct '; }
    static function which() { return static::class; }
    private function hidden() { return 'hidden'; }
    function from_inside() { return call_user_func([$this, 'hidden']) . call_user_func('Noisy::which'); }
}
class Heir extends Noisy {}
function bump(&$number) { return ++$number; }
function said($value) { echo 'computed '; return $value; }
set_error_handler(function ($level, $message) { echo "$message\n"; });
for ($i = 0; $i < 3; $i++) {
    call_user_func(function ($argument) { $argument = null; echo 'body '; }, new Noisy);
    $number = 1;
    echo call_user_func('bump', $number), " $number ", (new Heir)->from_inside(), "\n";
    foreach (['nothing', [new Noisy, 'hidden'], 'compact', 'strlen'] as $callback) {
        try {
            echo call_user_func($callback, said('i')), "\n";
        } catch (Error $error) {
            echo $error->getMessage(), ' ', count($error->getTrace()), "\n";
        }
    }
}
?>
--EXPECT--
destruct body bump(): Argument #1 ($number) must be passed by reference, value given
2 1 destruct hiddenHeir
call_user_func(): Argument #1 ($callback) must be a valid callback, function "nothing" not found or invalid function name 0
call_user_func(): Argument #1 ($callback) must be a valid callback, cannot access private method Noisy::hidden() 0
computed Cannot call compact() dynamically 1
computed 1
destruct destruct body bump(): Argument #1 ($number) must be passed by reference, value given
2 1 destruct hiddenHeir
call_user_func(): Argument #1 ($callback) must be a valid callback, function "nothing" not found or invalid function name 0
call_user_func(): Argument #1 ($callback) must be a valid callback, cannot access private method Noisy::hidden() 0
computed Cannot call compact() dynamically 1
computed 1
destruct destruct body bump(): Argument #1 ($number) must be passed by reference, value given
2 1 destruct hiddenHeir
call_user_func(): Argument #1 ($callback) must be a valid callback, function "nothing" not found or invalid function name 0
call_user_func(): Argument #1 ($callback) must be a valid callback, cannot access private method Noisy::hidden() 0
computed Cannot call compact() dynamically 1
computed 1
destruct 