--TEST--
Running out of memory while a document is canonicalized ends the request, and leaks nothing
--INI--
memory_limit=8M
--FILE--
<?php
$d = Dom\XMLDocument::createFromString('<r xmlns="urn:r"/>');
for ($i = 0; $i < 2000; $i++) {
    $d->documentElement->append(str_repeat('x', 8000));
}
$d->C14N();
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted%A
