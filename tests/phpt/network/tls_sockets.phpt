--TEST--
Both ends of TLS on sockets that do not block
--FILE--
<?php
require __DIR__ . '/../network/server.inc';

function connect(array $client_options, array $server_options): ?array
{
    $listener = stream_socket_server('tcp://127.0.0.1:0', context: stream_context_create(['ssl' => $server_options]));
    $client = stream_socket_client('tcp://' . stream_socket_get_name($listener, false), context: stream_context_create(['ssl' => $client_options]));
    $ends = [$client, stream_socket_accept($listener)];
    for ($done = [0, 0]; in_array(0, $done, true);) {
        foreach ([STREAM_CRYPTO_METHOD_TLS_CLIENT, STREAM_CRYPTO_METHOD_TLS_SERVER] as $i => $method) {
            stream_set_blocking($ends[$i], false);
            if (($done[$i] = $done[$i] ?: @stream_socket_enable_crypto($ends[$i], true, $method)) === false) {
                return null;
            }
        }
    }
    return $ends;
}

$trust = ['cafile' => certificate('ca')];
$own = ['local_cert' => certificate('a.test')];
[$client, $server] = connect($trust + ['peer_name' => 'a.test', 'alpn_protocols' => 'h2,x'], $own + ['alpn_protocols' => 'x']);
print_r(stream_get_meta_data($client)['crypto']);
var_dump(fread($client, 1), feof($client));

echo "-- select sees bytes that are decrypted already\n";
fwrite($server, str_repeat('x', 12000));
for ($count = 0; $count < 12000 && ($ready = [$client]) && stream_select($ready, $none, $none, 30);) {
    $count += strlen(fread($client, 8192));
}
var_dump($count);
fclose($server);
stream_set_blocking($client, true);
var_dump(fread($client, 1), feof($client));

echo "-- certificates by name, and of clients\n";
var_dump(
    (bool) connect($trust + ['peer_name' => 'b.test'], $own),
    (bool) connect($trust + ['peer_name' => 'b.test'], $own + ['SNI_server_certs' => ['*.test' => certificate('b.test')]]),
    (bool) connect($trust + ['peer_name' => 'a.test'], $own + $trust + ['verify_peer' => true]),
    (bool) connect($trust + ['peer_name' => 'a.test', 'local_cert' => certificate('b.test')], $own + $trust + ['verify_peer' => true]),
    (bool) connect(['peer_name' => 'ca'], ['local_cert' => certificate('ca')]),
    (bool) connect(['peer_name' => 'ca', 'allow_self_signed' => true], ['local_cert' => certificate('ca')]),
    (bool) connect($trust + ['peer_name' => 'a.test', 'min_proto_version' => STREAM_CRYPTO_PROTO_TLSv1_3], $own + ['max_proto_version' => STREAM_CRYPTO_PROTO_TLSv1_2]),
);
--EXPECT--
Array
(
    [protocol] => TLSv1.3
    [cipher_name] => TLS_AES_256_GCM_SHA384
    [cipher_bits] => 256
    [cipher_version] => TLSv1.3
    [alpn_protocol] => x
)
string(0) ""
bool(false)
-- select sees bytes that are decrypted already
int(12000)
string(0) ""
bool(true)
-- certificates by name, and of clients
bool(false)
bool(true)
bool(false)
bool(true)
bool(false)
bool(true)
bool(false)
