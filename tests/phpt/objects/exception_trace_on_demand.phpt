--TEST--
An exception's trace is there for every way of looking at it
--FILE--
<?php
function fail($argument) { return new LogicException('boom', 3, new Error('cause')); }
echo json_encode(fail(1)->getTrace()[0]['args']), "\n";
echo count(((array) fail(2))["\0Exception\0trace"]), "\n";
var_dump(fail(3) == fail(3), fail(3) == fail(4));
echo fail('text'), "\n";
--EXPECTF--
[1]
1
bool(true)
bool(false)
Error: cause in %s:2
Stack trace:
#0 %s(6): fail('text')
#1 {main}

Next LogicException: boom in %s:2
Stack trace:
#0 %s(6): fail('text')
#1 {main}
