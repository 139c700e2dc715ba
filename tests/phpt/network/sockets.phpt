--TEST--
Sockets on loopback: streams, datagrams, local sockets, timeouts and failures
--FILE--
<?php
$server = stream_socket_server('tcp://127.0.0.1:0', $code, $message);
var_dump($code, $message);
$name = stream_socket_get_name($server, false);
$client = stream_socket_client("tcp://$name");
$peer = stream_socket_accept($server, 5, $peerName);
var_dump($peerName === stream_socket_get_name($client, false), stream_socket_get_name($client, true) === $name);
fwrite($client, "one\ntwo");
var_dump(stream_socket_recvfrom($peer, 2, STREAM_PEEK), fgets($peer), feof($peer), fread($peer, 100));
stream_set_timeout($peer, 0, 1000);
var_dump(fread($peer, 1), stream_get_meta_data($peer)['timed_out'], feof($peer));
stream_set_blocking($peer, false);
var_dump(fread($peer, 1));
stream_set_blocking($peer, true);
stream_set_timeout($peer, 30);
stream_socket_shutdown($client, STREAM_SHUT_WR);
var_dump(stream_get_contents($peer), feof($peer), @stream_socket_accept($server, 0));
[$host, $port] = explode(':', $name);
var_dump(is_resource(fsockopen($host, (int) $port)));

$inbox = stream_socket_server('udp://127.0.0.1:0', flags: STREAM_SERVER_BIND);
$sender = stream_socket_client('udp://' . stream_socket_get_name($inbox, false));
fwrite($sender, 'ping');
var_dump(stream_socket_recvfrom($inbox, 10, 0, $from), stream_socket_sendto($inbox, 'pong', 0, $from), fread($sender, 10));

$path = sys_get_temp_dir() . '/kiln-' . getmypid() . '.sock';
$local = stream_socket_server("unix://$path");
$caller = stream_socket_client("unix://$path");
var_dump(stream_socket_get_name($local, false) === $path, stream_get_meta_data($caller)['stream_type']);
unlink($path);

[$left, $right] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
fwrite($left, 'over');
fclose($left);
var_dump(stream_get_contents($right));

foreach (["unix://$path", 'tcp://127.0.0.1', '[::1', 'carrier://x:1'] as $address) {
    var_dump(@stream_socket_client($address, $code, $message), $code, $message);
}
var_dump(gethostbyname('127.0.0.1'), gethostbynamel('127.0.0.1'), @gethostbyaddr('no address'));
--EXPECT--
int(0)
string(0) ""
bool(true)
bool(true)
string(2) "on"
string(4) "one
"
bool(false)
string(3) "two"
bool(false)
bool(true)
bool(false)
string(0) ""
string(0) ""
bool(true)
bool(false)
bool(true)
string(4) "ping"
int(4)
string(4) "pong"
bool(true)
string(11) "unix_socket"
string(4) "over"
bool(false)
int(2)
string(25) "No such file or directory"
bool(false)
int(0)
string(35) "Failed to parse address "127.0.0.1""
bool(false)
int(0)
string(35) "Failed to parse IPv6 address "[::1""
bool(false)
int(0)
string(100) "Unable to find the socket transport "carrier" - did you forget to enable it when you configured PHP?"
string(9) "127.0.0.1"
array(1) {
  [0]=>
  string(9) "127.0.0.1"
}
bool(false)
