--TEST--
The http and https wrappers: requests, redirects, responses, proxies and verification
--FILE--
<?php
function say(string $text): void
{
    echo preg_replace(['/:\d{4,5}\b/', '/%3A\d{4,5}/', '~/[\w/]*kiln-network-\w+~'], [':PORT', ':PORT', 'FOLDER'], $text), "\n";
}
function show(string $code): void
{
    extract($GLOBALS, EXTR_SKIP);
    global $o, $p;
    try {
        $result = eval("return $code;");
        $shown = json_encode($result, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR);
    } catch (Throwable $e) {
        $shown = $e::class . ': ' . $e->getMessage();
    }
    say("$code\n    => $shown");
}
set_error_handler(fn($level, $message) => say("[$level] " . rtrim($message)));
require __DIR__ . "/../network/server.inc";
$port = start_server(certificate("localhost"));
$u = "http://127.0.0.1:$port";
$s = "https://localhost:$port";
$ca = ["cafile" => certificate("ca")];
function get(string $url, array $http = [], array $ssl = []) { return file_get_contents($url, context: stream_context_create(compact("http", "ssl"))); }
function raw(string $response) { return [get("$GLOBALS[u]/?raw=" . urlencode($response)), http_get_last_response_headers()]; }
array_map(show(...), explode("\n", <<<'CODE'
[get("$u/a?b#c"), http_get_last_response_headers(), http_clear_last_response_headers(), http_get_last_response_headers()]
get("http://us%40r:p@127.0.0.1:$port", ['method' => 'PUT', 'user_agent' => 'A', 'header' => ['X: 1', 'Content-Type: a/b'], 'content' => 'text', 'protocol_version' => 1.0])
get($u, ['method' => 'POST', 'content' => 'a=1', 'header' => "X: 1\r\nHost: h\r\n"])
get($u, ['method' => 'POST'])
get("$u/y?status=302&to=zz", ['method' => 'POST', 'content' => 'a', 'header' => 'Content-Type: a/b'])
get("$u/?status=307&to=/z", ['method' => 'POST', 'content' => 'a', 'header' => 'Content-Type: a/b'])
[get("$u/?size=1&status=302&to=/z", ['follow_location' => 0]), get("$u/?size=1&status=201&to=/z")]
get("$u/?status=302&to=/z", ['max_redirects' => 1])
get("$u/?size=2&status=302&to=/z", ['max_redirects' => 1, 'ignore_errors' => true])
[get("$u/?size=1&status=404"), http_get_last_response_headers(), get("$u/?size=1&status=500", ['ignore_errors' => true])]
get("$u/?stall", ['timeout' => 0.05])
raw("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nA: 1\r\n  2 \r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n")
raw("HTTP/1.0 200\nA:b\n\nbody")
raw("HTTP/1.1 200 OK\r\nA b: c\r\n\r\n")[0]
raw("HTTP/1.1 200 OK\r\nAb\r\n\r\n")[0]
raw("HTTP/1.1 200 OK\r\n A: b\r\n\r\n")[0]
raw("")
[get_headers("$u/?size=1&status=404"), get_headers("$u/?size=1&status=301&to=" . urlencode('/?size=2'), true), get_headers(__FILE__)]
fopen($u, 'w')
array_diff_key(stream_get_meta_data(fopen("$u/?size=3", 'r')), ['unread_bytes' => 0])
eval('$http_response_header = null; file_get_contents("$u/?size=0"); return $http_response_header;')
[file_get_contents("$u/?size=5", context: stream_context_create([], ['notification' => function (...$a) use (&$p) { $p[] = implode(',', $a); }])), $p]
get('http://localhost/a', ['proxy' => "tcp://127.0.0.1:$port", 'request_fulluri' => true])
get('https://localhost/a', ['proxy' => "tcp://127.0.0.1:$port", 'header' => 'Proxy-Authorization: x'], $ca)
[get($s, [], $ca), strlen(get("$s/?size=300000", [], $ca))]
get($s)
get($s, [], $ca + ['peer_name' => 'other'])
get("https://127.0.0.1:$port", [], $ca)
get("$s/?size=1", [], ['verify_peer' => false])
get("$s/?size=1", [], $ca + ['verify_depth' => 0])
get("$s/?size=1", [], ['cafile' => '/nonexistent'])
get("$s/?size=1", [], $ca + ['peer_fingerprint' => ['sha256' => openssl_x509_fingerprint('file://' . certificate('localhost'), 'sha256')]])
get("$s/?size=1", [], $ca + ['peer_fingerprint' => str_repeat('0', 40)])
[($o = stream_socket_client("tlsv1.2://localhost:$port", context: $p = stream_context_create(['ssl' => $ca + ['capture_peer_cert' => true, 'capture_peer_cert_chain' => true]]))) ? stream_get_meta_data($o) : 0, openssl_x509_parse(stream_context_get_options($p)['ssl']['peer_certificate'])['name'], count(stream_context_get_options($p)['ssl']['peer_certificate_chain'])]
[stream_socket_enable_crypto($o, true, STREAM_CRYPTO_METHOD_TLS_CLIENT), fclose($o)]
stream_socket_enable_crypto(STDIN, true)
stream_socket_enable_crypto(STDIN, true, STREAM_CRYPTO_METHOD_TLS_CLIENT)
[($o = pfsockopen('127.0.0.1', $port)) === pfsockopen('127.0.0.1', $port), fclose($o), ($p = pfsockopen('127.0.0.1', $port)) !== $o, fclose($p)]
stream_get_transports()
CODE));
--EXPECT--
[get("$u/a?b#c"), http_get_last_response_headers(), http_clear_last_response_headers(), http_get_last_response_headers()]
    => ["GET /a?b HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nConnection: close\r\n\r\n",["HTTP/1.1 200 Status","Connection: close","Content-Type: text/plain","Content-Length: 62"],null,null]
get("http://us%40r:p@127.0.0.1:$port", ['method' => 'PUT', 'user_agent' => 'A', 'header' => ['X: 1', 'Content-Type: a/b'], 'content' => 'text', 'protocol_version' => 1.0])
    => "PUT / HTTP/1.0\r\nAuthorization: Basic dXNAcjpw\r\nHost: 127.0.0.1:PORT\r\nConnection: close\r\nUser-Agent: A\r\nContent-Length: 4\r\nX: 1\r\nContent-Type: a/b\r\n\r\ntext"
[8] file_get_contents(): Content-type not specified assuming application/x-www-form-urlencoded
get($u, ['method' => 'POST', 'content' => 'a=1', 'header' => "X: 1\r\nHost: h\r\n"])
    => "POST / HTTP/1.1\r\nConnection: close\r\nContent-Length: 3\r\nX: 1\r\nHost: h\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\na=1"
get($u, ['method' => 'POST'])
    => "POST / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nConnection: close\r\n\r\n"
get("$u/y?status=302&to=zz", ['method' => 'POST', 'content' => 'a', 'header' => 'Content-Type: a/b'])
    => "GET /zz HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nConnection: close\r\n\r\n"
get("$u/?status=307&to=/z", ['method' => 'POST', 'content' => 'a', 'header' => 'Content-Type: a/b'])
    => "POST /z HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nConnection: close\r\nContent-Length: 1\r\nContent-Type: a/b\r\n\r\na"
[get("$u/?size=1&status=302&to=/z", ['follow_location' => 0]), get("$u/?size=1&status=201&to=/z")]
    => ["x","x"]
[2] file_get_contents(http://127.0.0.1:PORT/?status=302&to=/z): Failed to open stream: Redirection limit reached, aborting
get("$u/?status=302&to=/z", ['max_redirects' => 1])
    => false
get("$u/?size=2&status=302&to=/z", ['max_redirects' => 1, 'ignore_errors' => true])
    => "xx"
[2] file_get_contents(http://127.0.0.1:PORT/?size=1&status=404): Failed to open stream: HTTP request failed! HTTP/1.1 404 Status
[get("$u/?size=1&status=404"), http_get_last_response_headers(), get("$u/?size=1&status=500", ['ignore_errors' => true])]
    => [false,["HTTP/1.1 404 Status","Connection: close","Content-Type: text/plain","Content-Length: 1"],"x"]
[2] file_get_contents(http://127.0.0.1:PORT/?stall): Failed to open stream: HTTP request failed!
get("$u/?stall", ['timeout' => 0.05])
    => false
raw("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nA: 1\r\n  2 \r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n")
    => ["abc",["HTTP/1.1 200 OK","A: 1 2"]]
raw("HTTP/1.0 200\nA:b\n\nbody")
    => ["body",["HTTP/1.0 200","A:b"]]
[2] file_get_contents(http://127.0.0.1:PORT/?raw=HTTP%2F1.1+200+OK%0D%0AA+b%3A+c%0D%0A%0D%0A): Failed to open stream: HTTP invalid response format (space in header name)!
raw("HTTP/1.1 200 OK\r\nA b: c\r\n\r\n")[0]
    => false
[2] file_get_contents(http://127.0.0.1:PORT/?raw=HTTP%2F1.1+200+OK%0D%0AAb%0D%0A%0D%0A): Failed to open stream: HTTP invalid response format (no colon in header line)!
raw("HTTP/1.1 200 OK\r\nAb\r\n\r\n")[0]
    => false
[2] file_get_contents(http://127.0.0.1:PORT/?raw=HTTP%2F1.1+200+OK%0D%0A+A%3A+b%0D%0A%0D%0A): Failed to open stream: HTTP invalid response format (folding header at the start)!
raw("HTTP/1.1 200 OK\r\n A: b\r\n\r\n")[0]
    => false
[2] file_get_contents(http://127.0.0.1:PORT/?raw=): Failed to open stream: HTTP request failed!
raw("")
    => [false,[]]
[2] get_headers(): This function may only be used against URLs
[get_headers("$u/?size=1&status=404"), get_headers("$u/?size=1&status=301&to=" . urlencode('/?size=2'), true), get_headers(__FILE__)]
    => [["HTTP/1.1 404 Status","Connection: close","Content-Type: text/plain","Content-Length: 1"],{"0":"HTTP/1.1 301 Status","Location":"/?size=2","Connection":["close","close"],"Content-Type":["text/plain","text/plain"],"Content-Length":["1","2"],"1":"HTTP/1.1 200 Status"},false]
[2] fopen(http://127.0.0.1:PORT): Failed to open stream: HTTP wrapper does not support writeable connections
fopen($u, 'w')
    => false
array_diff_key(stream_get_meta_data(fopen("$u/?size=3", 'r')), ['unread_bytes' => 0])
    => {"timed_out":false,"blocked":true,"eof":false,"wrapper_data":["HTTP/1.1 200 Status","Connection: close","Content-Type: text/plain","Content-Length: 3"],"wrapper_type":"http","stream_type":"tcp_socket/ssl","mode":"r","seekable":false,"uri":"http://127.0.0.1:PORT/?size=3"}
eval('$http_response_header = null; file_get_contents("$u/?size=0"); return $http_response_header;')
    => ["HTTP/1.1 200 Status","Connection: close","Content-Type: text/plain","Content-Length: 0"]
[file_get_contents("$u/?size=5", context: stream_context_create([], ['notification' => function (...$a) use (&$p) { $p[] = implode(',', $a); }])), $p]
    => ["xxxxx",["2,0,,0,0,0","4,0,text/plain,0,0,0","5,0,Content-Length: 5,0,0,5","7,0,,0,0,5","7,0,,0,5,5","8,0,,0,5,5"]]
get('http://localhost/a', ['proxy' => "tcp://127.0.0.1:$port", 'request_fulluri' => true])
    => "GET http://localhost/a HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
get('https://localhost/a', ['proxy' => "tcp://127.0.0.1:$port", 'header' => 'Proxy-Authorization: x'], $ca)
    => "GET /a HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
[get($s, [], $ca), strlen(get("$s/?size=300000", [], $ca))]
    => ["GET / HTTP/1.1\r\nHost: localhost:PORT\r\nConnection: close\r\n\r\n",300000]
[2] file_get_contents(): SSL operation failed with code 1. OpenSSL Error messages:
error:0A000086:SSL routines::certificate verify failed
[2] file_get_contents(): Failed to enable crypto
[2] file_get_contents(https://localhost:PORT): Failed to open stream: operation failed
get($s)
    => false
[2] file_get_contents(): Peer certificate CN=`localhost' did not match expected CN=`other'
[2] file_get_contents(): Failed to enable crypto
[2] file_get_contents(https://localhost:PORT): Failed to open stream: operation failed
get($s, [], $ca + ['peer_name' => 'other'])
    => false
[2] file_get_contents(): Peer certificate CN=`localhost' did not match expected CN=`127.0.0.1'
[2] file_get_contents(): Failed to enable crypto
[2] file_get_contents(https://127.0.0.1:PORT): Failed to open stream: operation failed
get("https://127.0.0.1:$port", [], $ca)
    => false
get("$s/?size=1", [], ['verify_peer' => false])
    => "x"
[2] file_get_contents(): SSL operation failed with code 1. OpenSSL Error messages:
error:0A000086:SSL routines::certificate verify failed
[2] file_get_contents(): Failed to enable crypto
[2] file_get_contents(https://localhost:PORT/?size=1): Failed to open stream: operation failed
get("$s/?size=1", [], $ca + ['verify_depth' => 0])
    => false
[2] failed loading cafile stream: `/nonexistent'
[2] file_get_contents(): Failed to enable crypto
[2] file_get_contents(https://localhost:PORT/?size=1): Failed to open stream: operation failed
get("$s/?size=1", [], ['cafile' => '/nonexistent'])
    => false
get("$s/?size=1", [], $ca + ['peer_fingerprint' => ['sha256' => openssl_x509_fingerprint('file://' . certificate('localhost'), 'sha256')]])
    => "x"
[2] file_get_contents(): peer_fingerprint match failure
[2] file_get_contents(): Failed to enable crypto
[2] file_get_contents(https://localhost:PORT/?size=1): Failed to open stream: operation failed
get("$s/?size=1", [], $ca + ['peer_fingerprint' => str_repeat('0', 40)])
    => false
[($o = stream_socket_client("tlsv1.2://localhost:$port", context: $p = stream_context_create(['ssl' => $ca + ['capture_peer_cert' => true, 'capture_peer_cert_chain' => true]]))) ? stream_get_meta_data($o) : 0, openssl_x509_parse(stream_context_get_options($p)['ssl']['peer_certificate'])['name'], count(stream_context_get_options($p)['ssl']['peer_certificate_chain'])]
    => [{"crypto":{"protocol":"TLSv1.2","cipher_name":"ECDHE-ECDSA-AES128-GCM-SHA256","cipher_bits":128,"cipher_version":"TLSv1.2"},"timed_out":false,"blocked":true,"eof":false,"stream_type":"tcp_socket/ssl","mode":"r+","unread_bytes":0,"seekable":false,"uri":"tlsv1.2://localhost:PORT"},"/CN=localhost",1]
[2] stream_socket_enable_crypto(): SSL/TLS already set-up for this stream
[stream_socket_enable_crypto($o, true, STREAM_CRYPTO_METHOD_TLS_CLIENT), fclose($o)]
    => [false,true]
stream_socket_enable_crypto(STDIN, true)
    => ValueError: stream_socket_enable_crypto(): Argument #3 ($crypto_method) must be specified when enabling encryption
[2] stream_socket_enable_crypto(): This stream does not support SSL/crypto
stream_socket_enable_crypto(STDIN, true, STREAM_CRYPTO_METHOD_TLS_CLIENT)
    => false
[($o = pfsockopen('127.0.0.1', $port)) === pfsockopen('127.0.0.1', $port), fclose($o), ($p = pfsockopen('127.0.0.1', $port)) !== $o, fclose($p)]
    => [true,true,true,true]
stream_get_transports()
    => ["tcp","udp","unix","udg","ssl","tls","tlsv1.0","tlsv1.1","tlsv1.2","tlsv1.3"]
