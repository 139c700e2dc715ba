--TEST--
A fatal error or exit in a callback ends the request cleanly, and open_basedir holds
--ENV--
no_proxy=*
--FILE--
<?php
require __DIR__ . '/../network/server.inc';
$url = 'http://127.0.0.1:' . start_server() . '/?size=2';
$handle = curl_init($url);
$multi = curl_multi_init();
curl_multi_add_handle($multi, $handle);
register_shutdown_function(function () use ($url) {
    $again = curl_init($url);
    var_dump(curl_exec($again));

    ini_set('open_basedir', __DIR__);
    var_dump(curl_exec($file = curl_init('file://' . PHP_BINARY)), curl_errno($file) === CURLE_UNSUPPORTED_PROTOCOL);
    var_dump(@curl_setopt($file, CURLOPT_PROTOCOLS, CURLPROTO_ALL), @curl_setopt($file, CURLOPT_COOKIEJAR, PHP_BINARY . '.jar'));
    var_dump(@curl_setopt($file, CURLOPT_POSTFIELDS, [new CURLFile(PHP_BINARY)]));

    curl_setopt($again, CURLOPT_WRITEFUNCTION, fn() => exit("exit\n"));
    curl_exec($again);
    echo "not reached\n";
});
curl_setopt($handle, CURLOPT_HEADERFUNCTION, fn() => eval('class int {}'));
do {
    curl_multi_exec($multi, $running);
} while ($running && curl_multi_select($multi) >= 0);
echo "not reached\n";
--EXPECTF--
Fatal error: Cannot use "int" as a class name as it is reserved in %a
xxbool(true)
bool(false)
bool(true)
bool(false)
bool(false)
bool(false)
exit
