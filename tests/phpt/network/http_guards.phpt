--TEST--
Text in a request stays in its place, and credentials stay with their server
--FILE--
<?php
require __DIR__ . '/server.inc';
set_error_handler(fn($level, $message) => print(strstr($message, 'Failed') . "\n"));
function get(string $url, array $http = []): void
{
    echo str_replace("\r", '', file_get_contents($url, context: stream_context_create(['http' => $http])));
}
[$first, $second] = ['http://127.0.0.1:' . start_server(), 'http://127.0.0.1:' . start_server()];
get($first, ['user_agent' => "a\r\nX: 1"]);
get($first, ['method' => "GET / HTTP/1.1\r\nX:"]);
get($first, ['header' => "A: 1\rX: 1"]);
get("$first/a b\r\nX: 1", ['header' => "A: 1\r\n\r\nB: 2"]);
$secrets = ['header' => ['Authorization: a', 'Cookie: b', 'Accept: c']];
get("$first/?status=302&to=/same", $secrets);
get("$first/?status=302&to=$second/other", $secrets);
get("$first/?status=302&to=file://" . __FILE__);
--EXPECTF--
Failed to open stream: The request's User-Agent contains a character that is not allowed there
Failed to open stream: The request's method contains a character that is not allowed there
Failed to open stream: The request's header contains a character that is not allowed there
GET /a%r%20b%0D%0AX:%201%r HTTP/1.1
Host: 127.0.0.1:PORT
Connection: close
A: 1
B: 2

GET /same HTTP/1.1
Host: 127.0.0.1:PORT
Connection: close
Authorization: a
Cookie: b
Accept: c

GET /other HTTP/1.1
Host: 127.0.0.1:PORT
Connection: close
Accept: c

Failed to open stream: Invalid redirect URL! file://%s
