--TEST--
Nothing in the clear crosses into TLS, and bindto takes its usual spellings
--FILE--
<?php
require __DIR__ . '/server.inc';
$listener = stream_socket_server('tcp://127.0.0.1:0', context: stream_context_create(['ssl' => ['local_cert' => certificate('a.test')]]));
$address = 'tcp://' . stream_socket_get_name($listener, false);
$client = stream_socket_client($address, context: stream_context_create(['ssl' => ['cafile' => certificate('ca'), 'peer_name' => 'a.test']]));
$server = stream_socket_accept($listener);
fwrite($server, "go ahead\nin the clear\n");
echo fgets($client);
array_map(stream_set_blocking(...), [$client, $server], [false, false]);
for ($first = $second = 0; $first === 0 || $second === 0;) {
    $first = $first ?: stream_socket_enable_crypto($client, true, STREAM_CRYPTO_METHOD_TLS_CLIENT);
    $second = $second ?: stream_socket_enable_crypto($server, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
}
stream_socket_sendto($server, "encrypted\n");
stream_set_blocking($client, true);
echo stream_socket_recvfrom($client, 100);

foreach (['0', '0:0', '127.0.0.1:0', '[::]:0'] as $source) {
    var_dump((bool) @stream_socket_client($address, context: stream_context_create(['socket' => ['bindto' => $source]])));
}
--EXPECT--
go ahead
encrypted
bool(true)
bool(true)
bool(true)
bool(false)
