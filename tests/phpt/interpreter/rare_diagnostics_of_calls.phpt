--TEST--
Destructuring a result by reference, discarding through call_user_func, and switching fibers in a tick
--FILE--
<?php
set_error_handler(function ($level, $message) { $GLOBALS["seen"][$message] = ($GLOBALS["seen"][$message] ?? 0) + 1; });
function pair() { return [1, 2]; }
#[NoDiscard] function wanted() { return 1; }
#[NoDiscard, Deprecated] function old() { return 1; }
for ($i = 0; $i < 500; $i++) {
    [&$first] = pair();
    call_user_func("wanted");
    $used = call_user_func("wanted");
    old();
}
foreach ($seen as $message => $count)
    echo $count, " ", substr($message, 0, 40), "\n";

register_tick_function(function () {
    try {
        new Fiber("pair")->start();
    } catch (FiberError $error) {
        $GLOBALS["refusal"] = $error->getMessage();
    }
});
declare(ticks=1) { $ticked = true; }
echo $refusal;
--EXPECTF--
500 Attempting to set reference to non refer
500 The return value of function wanted() sh
500 Function old() is deprecated
500 The return value of function old() shoul
Cannot switch fibers in current execution context
