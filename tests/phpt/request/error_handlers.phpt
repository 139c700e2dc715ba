--TEST--
Error handlers stack, filter by level, may decline, and see muted errors
--FILE--
<?php
set_error_handler(function ($level, $message, $file, $line) {
    echo "outer $level $message $line ", error_reporting() & E_WARNING, "\n";
    return $level !== E_USER_NOTICE;
});
echo $undefined, @$muted;
trigger_error('declined');
set_error_handler(fn($level, $message) => throw new Exception($message), E_USER_WARNING);
try { trigger_error('thrown', E_USER_WARNING); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
echo $unfiltered;
restore_error_handler();
restore_error_handler();
var_dump(get_error_handler());
@$quiet['a']->b;
echo error_get_last()['message'], "\n";
set_exception_handler(function ($e) { echo "handled\n"; throw new Error('second'); });
throw new Exception('first');
--EXPECTF--
outer 2 Undefined variable $undefined 6 2
outer 2 Undefined variable $muted 6 0
outer 1024 declined 7 2

Notice: declined in %s on line 7
thrown

Warning: Undefined variable $unfiltered in %s on line 10
NULL
Attempt to read property "b" on null
handled

Fatal error: Uncaught Error: second in %s:16
Stack trace:
#0 [internal function]: {closure:%s:16}(Object(Exception))
#1 {main}
  thrown in %s on line 16
