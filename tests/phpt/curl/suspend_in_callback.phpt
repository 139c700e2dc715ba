--TEST--
A callback may suspend the fiber that runs the transfer
--FILE--
<?php
$fiber = new Fiber(function () {
    $handle = curl_init('file://' . __FILE__);
    curl_setopt($handle, CURLOPT_WRITEFUNCTION, fn($handle, $bytes) => Fiber::suspend($bytes));
    return curl_exec($handle);
});
$bytes = $fiber->start();
var_dump($bytes === file_get_contents(__FILE__));
$fiber->resume(strlen($bytes));
var_dump($fiber->getReturn());
--EXPECTF--
bool(true)
bool(true)
