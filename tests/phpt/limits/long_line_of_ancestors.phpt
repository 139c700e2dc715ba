--TEST--
A class may have 2,000 ancestors
--FILE--
<?php
class C0 {}
for ($i = 1; $i <= 2001; $i++)
    eval("class C$i extends C" . ($i - 1) . ' {}');
--EXPECTF--
Fatal error: Class C2001 has more than 2000 ancestors in %s
Stack trace:
#0 {main}
