--TEST--
A MySQL server's certificate is verified unless the program says otherwise
--FILE--
<?php
require __DIR__ . '/mysql.inc';
chdir(getenv('CERTIFICATES'));
function outcome(Closure $connect): string
{
    try {
        return [...$connect()->query("SHOW STATUS LIKE 'Ssl_cipher'")][0]['Value'] ? 'encrypted' : 'plain';
    } catch (RuntimeException) {
        return 'refused';
    }
}
function by_mysqli(?string $authority, int $flags): string
{
    $db = mysqli_init();
    $db->ssl_set(null, null, $authority, null, null);
    return outcome(fn() => $db->real_connect('127.0.0.1', 'kiln', 'secret', port: PORT, flags: $flags) ? $db : null);
}
$by_pdo = fn(array $options) => outcome(fn() => connect_pdo($options));
show(
    fn() => [by_mysqli(null, 0), by_mysqli(null, MYSQLI_CLIENT_SSL), by_mysqli('server.pem', 0), by_mysqli('stranger.pem', 0)],
    fn() => [by_mysqli('stranger.pem', MYSQLI_CLIENT_SSL_DONT_VERIFY_SERVER_CERT), by_mysqli(null, MYSQLI_CLIENT_SSL | MYSQLI_CLIENT_SSL_VERIFY_SERVER_CERT)],
    fn() => [$by_pdo([Pdo\Mysql::ATTR_SSL_CA => 'server.pem']), $by_pdo([Pdo\Mysql::ATTR_SSL_CA => 'stranger.pem'])],
    fn() => $by_pdo([Pdo\Mysql::ATTR_SSL_CA => 'stranger.pem', Pdo\Mysql::ATTR_SSL_VERIFY_SERVER_CERT => false])
);
--EXPECT--
["plain","encrypted","encrypted","refused"]
["encrypted","refused"]
["encrypted","refused"]
"encrypted"
