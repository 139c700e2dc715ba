--TEST--
Options, callbacks, forms, shares and multi handles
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
$f = scratch_folder();
file_put_contents("$f/a.txt", "file");
function handle(string $url, array $options = []) { curl_setopt_array($c = curl_init($url), $options + [CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => ""]); return $c; }
function run($c) { $body = curl_exec($c); return is_string($body) ? preg_replace("/-{20,}\w+/", "--B", $body) : [$body, curl_errno($c)]; }
function get(string $url, array $options = []) { return run(handle($url, $options)); }
function finish($m) { do { curl_multi_exec($m, $running); } while ($running && curl_multi_select($m) >= 0); }
array_map(show(...), explode("\n", <<<'CODE'
get("$u/a", [CURLOPT_HEADER => true, CURLOPT_USERAGENT => 'A', CURLOPT_HTTPHEADER => ['X: 1', 'Accept:'], CURLOPT_USERPWD => 'a:b', CURLOPT_COOKIE => 'c=1'])
[get($u, [CURLOPT_POSTFIELDS => "a\0b"]), get($u, [CURLOPT_POSTFIELDS => [], CURLOPT_CUSTOMREQUEST => 'PATCH'])]
preg_replace('/Content-Length: \d+/', '', get($u, [CURLOPT_POSTFIELDS => ['a' => 1, 'l' => ['x', 'y'], 'f' => new CURLFile("$f/a.txt", 'a/b', 'n'), 's' => new CURLStringFile('data', 'm')]]))
get($u, [CURLOPT_POSTFIELDS => ['f' => curl_file_create("$f/none")]])
get("$u/?status=307&to=/b", [CURLOPT_FOLLOWLOCATION => 1, CURLOPT_UPLOAD => 1, CURLOPT_INFILE => null, CURLOPT_INFILESIZE => 0, CURLOPT_HTTPHEADER => ['Expect:']])
get($u, [CURLOPT_UPLOAD => 1, CURLOPT_INFILE => fopen("$f/a.txt", 'r'), CURLOPT_HTTPHEADER => ['Expect:']])
get($u, [CURLOPT_UPLOAD => 1, CURLOPT_INFILE => fopen("$f/a.txt", 'r'), CURLOPT_READFUNCTION => fn($c, $in, $n) => strtoupper(fread($in, 3)), CURLOPT_HTTPHEADER => ['Expect:']])
[get("$u/?size=3", [CURLOPT_RETURNTRANSFER => false]), get("$u/?size=3", [CURLOPT_RETURNTRANSFER => true, CURLOPT_FILE => $o = tmpfile(), CURLOPT_WRITEHEADER => $o]), rewind($o), stream_get_contents($o)]
[get("$u/?size=3", [CURLOPT_RETURNTRANSFER => true, CURLOPT_WRITEFUNCTION => fn($c, $s) => printf('%s', $s), CURLOPT_HEADERFUNCTION => function ($c, $s) use (&$p) { return strlen($p[] = $s); }]), $p]
[get("$u/?size=3", [CURLOPT_HEADERFUNCTION => fn() => 0]), get($u, [CURLOPT_NOPROGRESS => false, CURLOPT_PROGRESSFUNCTION => fn() => 1]), get($u, [CURLOPT_PREREQFUNCTION => fn() => CURL_PREREQFUNC_ABORT])]
get($u, [CURLOPT_HEADERFUNCTION => fn() => throw new Exception('from a callback')])
get($u, [CURLOPT_HEADERFUNCTION => fn($c) => curl_reset($c)])
get($u, [CURLOPT_PREREQFUNCTION => fn() => 'x'])
[run($o = handle("$u/?status=404", [CURLOPT_FAILONERROR => 1, CURLINFO_HEADER_OUT => true, CURLOPT_PRIVATE => [1]])), curl_error($o), curl_getinfo($o, CURLINFO_HTTP_CODE), curl_getinfo($o, CURLINFO_HEADER_OUT), curl_getinfo($o, CURLINFO_PRIVATE), curl_getinfo($o, CURLINFO_REDIRECT_URL), curl_getinfo($o, 1), array_map(gettype(...), curl_getinfo($o))]
[curl_reset($o), curl_getinfo($o, CURLINFO_PRIVATE), run($o), curl_error($o), curl_multi_getcontent($o), (int) $o === spl_object_id($o)]
[get("$u/?size=1", [CURLOPT_VERBOSE => 1, CURLOPT_STDERR => $o = tmpfile()]), rewind($o), str_contains(stream_get_contents($o), '< HTTP/1.1 200')]
[get("$u/?stall", [CURLOPT_TIMEOUT_MS => 50]), get("https://localhost:$port"), get("https://localhost:$port/?size=2", [CURLOPT_CAINFO => certificate('ca')]), get("https://127.0.0.1:$port", [CURLOPT_CAINFO => certificate('ca')]), get("file://$f/a.txt")]
[run($o = clone handle($u, [CURLOPT_HTTPHEADER => ['X: 1'], CURLOPT_POSTFIELDS => 'a'])), run(curl_copy_handle($o))]
[curl_share_setopt($p = curl_share_init(), CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE), get("$u/?raw=" . urlencode("HTTP/1.0 200 OK\r\nSet-Cookie: a=b\r\n\r\n"), [CURLOPT_SHARE => $p]), get($u, [CURLOPT_SHARE => $p]), curl_share_errno($p), curl_share_strerror(1)]
[($p = curl_share_init_persistent([5, 3, 3]))->options, get("$u/?size=1", [CURLOPT_SHARE => $p])]
curl_share_init_persistent([CURL_LOCK_DATA_COOKIE])
curl_share_init_persistent([99])
curl_share_init_persistent([[]])
curl_share_setopt(curl_share_init(), 99, 1)
[curl_multi_add_handle($p = curl_multi_init(), $o = handle("$u/?size=2")), curl_multi_add_handle($p, $o), curl_multi_errno($p), curl_multi_add_handle($p, handle('nope://a')), finish($p), curl_multi_info_read($p, $n)['result'], $n, curl_multi_info_read($p)['handle'] === $o, curl_multi_info_read($p), curl_multi_getcontent($o), curl_multi_remove_handle($p, $o), count(curl_multi_get_handles($p)), curl_multi_close($p), curl_multi_get_handles($p)]
[curl_multi_setopt($p, CURLMOPT_MAXCONNECTS, 2), curl_multi_setopt($p, CURLMOPT_PUSHFUNCTION, fn() => 1), curl_multi_setopt($p, CURLMOPT_PIPELINING, 1), curl_multi_strerror(1), curl_strerror(6), curl_escape($o, 'a b~/'), curl_unescape($o, 'a+%2f'), array_keys(curl_version())]
curl_multi_setopt($p, 999, 1)
curl_multi_setopt($p, CURLMOPT_PUSHFUNCTION, 'nope')
curl_multi_select($p, -1)
curl_setopt($o, 999999, 1)
curl_setopt_array($o, [999999 => 1])
curl_setopt_array($o, ['a' => 1])
curl_setopt($o, CURLOPT_URL, "a\0")
curl_setopt($o, CURLOPT_HTTPHEADER, 'a')
curl_setopt($o, CURLOPT_WRITEFUNCTION, 'nope')
curl_setopt($o, CURLOPT_FILE, 'a')
curl_setopt($o, CURLOPT_FILE, fopen("$f/a.txt", 'r'))
curl_setopt($o, CURLOPT_SAFE_UPLOAD, 0)
[curl_setopt($o, CURLOPT_SSL_VERIFYHOST, 1), curl_setopt($o, CURLOPT_TIMEOUT, -1), curl_errno($o)]
new CurlHandle
(function () use ($u) { $c = handle($u); curl_setopt($c, CURLOPT_HEADERFUNCTION, fn() => $c); $w = WeakReference::create($c); unset($c); gc_collect_cycles(); return $w->get(); })()
CODE));
--EXPECT--
get("$u/a", [CURLOPT_HEADER => true, CURLOPT_USERAGENT => 'A', CURLOPT_HTTPHEADER => ['X: 1', 'Accept:'], CURLOPT_USERPWD => 'a:b', CURLOPT_COOKIE => 'c=1'])
    => "HTTP/1.1 200 Status\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: 102\r\n\r\nGET /a HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAuthorization: Basic YTpi\r\nUser-Agent: A\r\nCookie: c=1\r\nX: 1\r\n\r\n"
[get($u, [CURLOPT_POSTFIELDS => "a\0b"]), get($u, [CURLOPT_POSTFIELDS => [], CURLOPT_CUSTOMREQUEST => 'PATCH'])]
    => ["POST / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\nContent-Length: 3\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\na\u0000b","PATCH / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\nContent-Length: 0\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\n"]
preg_replace('/Content-Length: \d+/', '', get($u, [CURLOPT_POSTFIELDS => ['a' => 1, 'l' => ['x', 'y'], 'f' => new CURLFile("$f/a.txt", 'a/b', 'n'), 's' => new CURLStringFile('data', 'm')]]))
    => "POST / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\n\r\nContent-Type: multipart/form-data; boundary=--B\r\n\r\n--B\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n--B\r\nContent-Disposition: form-data; name=\"l\"\r\n\r\nx\r\n--B\r\nContent-Disposition: form-data; name=\"l\"\r\n\r\ny\r\n--B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"n\"\r\nContent-Type: a/b\r\n\r\nfile\r\n--B\r\nContent-Disposition: form-data; name=\"s\"; filename=\"m\"\r\nContent-Type: application/octet-stream\r\n\r\ndata\r\n--B--\r\n"
get($u, [CURLOPT_POSTFIELDS => ['f' => curl_file_create("$f/none")]])
    => [false,42]
get("$u/?status=307&to=/b", [CURLOPT_FOLLOWLOCATION => 1, CURLOPT_UPLOAD => 1, CURLOPT_INFILE => null, CURLOPT_INFILESIZE => 0, CURLOPT_HTTPHEADER => ['Expect:']])
    => "PUT /b HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\nContent-Length: 0\r\n\r\n"
get($u, [CURLOPT_UPLOAD => 1, CURLOPT_INFILE => fopen("$f/a.txt", 'r'), CURLOPT_HTTPHEADER => ['Expect:']])
    => "PUT / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\nTransfer-Encoding: chunked\r\n\r\nfile"
get($u, [CURLOPT_UPLOAD => 1, CURLOPT_INFILE => fopen("$f/a.txt", 'r'), CURLOPT_READFUNCTION => fn($c, $in, $n) => strtoupper(fread($in, 3)), CURLOPT_HTTPHEADER => ['Expect:']])
    => "PUT / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\nTransfer-Encoding: chunked\r\n\r\nFILE"
xxx[get("$u/?size=3", [CURLOPT_RETURNTRANSFER => false]), get("$u/?size=3", [CURLOPT_RETURNTRANSFER => true, CURLOPT_FILE => $o = tmpfile(), CURLOPT_WRITEHEADER => $o]), rewind($o), stream_get_contents($o)]
    => [[true,0],[true,0],true,"HTTP/1.1 200 Status\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: 3\r\n\r\nxxx"]
xxx[get("$u/?size=3", [CURLOPT_RETURNTRANSFER => true, CURLOPT_WRITEFUNCTION => fn($c, $s) => printf('%s', $s), CURLOPT_HEADERFUNCTION => function ($c, $s) use (&$p) { return strlen($p[] = $s); }]), $p]
    => [[true,0],["HTTP/1.1 200 Status\r\n","Connection: close\r\n","Content-Type: text/plain\r\n","Content-Length: 3\r\n","\r\n"]]
[get("$u/?size=3", [CURLOPT_HEADERFUNCTION => fn() => 0]), get($u, [CURLOPT_NOPROGRESS => false, CURLOPT_PROGRESSFUNCTION => fn() => 1]), get($u, [CURLOPT_PREREQFUNCTION => fn() => CURL_PREREQFUNC_ABORT])]
    => [[false,23],[false,42],[false,42]]
get($u, [CURLOPT_HEADERFUNCTION => fn() => throw new Exception('from a callback')])
    => Exception: from a callback
get($u, [CURLOPT_HEADERFUNCTION => fn($c) => curl_reset($c)])
    => Error: curl_reset(): Attempt to reset cURL handle from a callback
get($u, [CURLOPT_PREREQFUNCTION => fn() => 'x'])
    => TypeError: The CURLOPT_PREREQFUNCTION callback must return either CURL_PREREQFUNC_OK or CURL_PREREQFUNC_ABORT
[run($o = handle("$u/?status=404", [CURLOPT_FAILONERROR => 1, CURLINFO_HEADER_OUT => true, CURLOPT_PRIVATE => [1]])), curl_error($o), curl_getinfo($o, CURLINFO_HTTP_CODE), curl_getinfo($o, CURLINFO_HEADER_OUT), curl_getinfo($o, CURLINFO_PRIVATE), curl_getinfo($o, CURLINFO_REDIRECT_URL), curl_getinfo($o, 1), array_map(gettype(...), curl_getinfo($o))]
    => [[false,22],"The requested URL returned error: 404",404,"GET /?status=404 HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\n\r\n",[1],false,false,{"url":"string","content_type":"string","http_code":"integer","header_size":"integer","request_size":"integer","filetime":"integer","ssl_verify_result":"integer","redirect_count":"integer","total_time":"double","namelookup_time":"double","connect_time":"double","pretransfer_time":"double","size_upload":"double","size_download":"double","speed_download":"double","speed_upload":"double","download_content_length":"double","upload_content_length":"double","starttransfer_time":"double","redirect_time":"double","redirect_url":"string","primary_ip":"string","certinfo":"array","primary_port":"integer","local_ip":"string","local_port":"integer","http_version":"integer","protocol":"integer","ssl_verifyresult":"integer","scheme":"string","appconnect_time_us":"integer","connect_time_us":"integer","namelookup_time_us":"integer","pretransfer_time_us":"integer","redirect_time_us":"integer","starttransfer_time_us":"integer","total_time_us":"integer","request_header":"string","effective_method":"string","capath":"string","cainfo":"string"}]
[curl_reset($o), curl_getinfo($o, CURLINFO_PRIVATE), run($o), curl_error($o), curl_multi_getcontent($o), (int) $o === spl_object_id($o)]
    => [null,[1],[false,3],"URL using bad/illegal format or missing URL",null,true]
[get("$u/?size=1", [CURLOPT_VERBOSE => 1, CURLOPT_STDERR => $o = tmpfile()]), rewind($o), str_contains(stream_get_contents($o), '< HTTP/1.1 200')]
    => ["x",true,true]
[get("$u/?stall", [CURLOPT_TIMEOUT_MS => 50]), get("https://localhost:$port"), get("https://localhost:$port/?size=2", [CURLOPT_CAINFO => certificate('ca')]), get("https://127.0.0.1:$port", [CURLOPT_CAINFO => certificate('ca')]), get("file://$f/a.txt")]
    => [[false,28],[false,60],"xx",[false,60],"file"]
[run($o = clone handle($u, [CURLOPT_HTTPHEADER => ['X: 1'], CURLOPT_POSTFIELDS => 'a'])), run(curl_copy_handle($o))]
    => ["POST / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\nX: 1\r\nContent-Length: 1\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\na","POST / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\nX: 1\r\nContent-Length: 1\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\na"]
[curl_share_setopt($p = curl_share_init(), CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE), get("$u/?raw=" . urlencode("HTTP/1.0 200 OK\r\nSet-Cookie: a=b\r\n\r\n"), [CURLOPT_SHARE => $p]), get($u, [CURLOPT_SHARE => $p]), curl_share_errno($p), curl_share_strerror(1)]
    => [true,"","GET / HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nAccept: */*\r\n\r\n",0,"Unknown share option"]
[($p = curl_share_init_persistent([5, 3, 3]))->options, get("$u/?size=1", [CURLOPT_SHARE => $p])]
    => [[3,5],"x"]
curl_share_init_persistent([CURL_LOCK_DATA_COOKIE])
    => ValueError: curl_share_init_persistent(): Argument #1 ($share_options) must not contain CURL_LOCK_DATA_COOKIE because sharing cookies across PHP requests is unsafe
curl_share_init_persistent([99])
    => ValueError: curl_share_init_persistent(): Argument #1 ($share_options) must contain only CURL_LOCK_DATA_* constants
curl_share_init_persistent([[]])
    => TypeError: curl_share_init_persistent(): Argument #1 ($share_options) must contain only int values, array given
curl_share_setopt(curl_share_init(), 99, 1)
    => ValueError: curl_share_setopt(): Argument #2 ($option) is not a valid cURL share option
[curl_multi_add_handle($p = curl_multi_init(), $o = handle("$u/?size=2")), curl_multi_add_handle($p, $o), curl_multi_errno($p), curl_multi_add_handle($p, handle('nope://a')), finish($p), curl_multi_info_read($p, $n)['result'], $n, curl_multi_info_read($p)['handle'] === $o, curl_multi_info_read($p), curl_multi_getcontent($o), curl_multi_remove_handle($p, $o), count(curl_multi_get_handles($p)), curl_multi_close($p), curl_multi_get_handles($p)]
    => [0,7,7,0,null,1,1,true,false,"xx",0,1,null,[]]
[2] curl_multi_setopt(): CURLPIPE_HTTP1 is no longer supported
[curl_multi_setopt($p, CURLMOPT_MAXCONNECTS, 2), curl_multi_setopt($p, CURLMOPT_PUSHFUNCTION, fn() => 1), curl_multi_setopt($p, CURLMOPT_PIPELINING, 1), curl_multi_strerror(1), curl_strerror(6), curl_escape($o, 'a b~/'), curl_unescape($o, 'a+%2f'), array_keys(curl_version())]
    => [true,true,true,"Invalid multi handle","Couldn't resolve host name","a%20b~%2F","a+/",["version_number","age","features","feature_list","ssl_version_number","version","host","ssl_version","libz_version","protocols","ares","ares_num","libidn","iconv_ver_num","libssh_version","brotli_ver_num","brotli_version"]]
curl_multi_setopt($p, 999, 1)
    => ValueError: curl_multi_setopt(): Argument #2 ($option) is not a valid cURL multi option
curl_multi_setopt($p, CURLMOPT_PUSHFUNCTION, 'nope')
    => TypeError: curl_multi_setopt(): Argument #2 ($option) must be a valid callback for option CURLMOPT_PUSHFUNCTION, function "nope" not found or invalid function name
curl_multi_select($p, -1)
    => ValueError: curl_multi_select(): Argument #2 ($timeout) must be between 0 and 2147483.647000
curl_setopt($o, 999999, 1)
    => ValueError: curl_setopt(): Argument #2 ($option) is not a valid cURL option
curl_setopt_array($o, [999999 => 1])
    => ValueError: curl_setopt_array(): Argument #2 ($options) must contain only valid cURL options
curl_setopt_array($o, ['a' => 1])
    => ValueError: curl_setopt_array(): Argument #2 ($options) contains an invalid cURL option
curl_setopt($o, CURLOPT_URL, "a\0")
    => ValueError: curl_setopt(): cURL option must not contain any null bytes
curl_setopt($o, CURLOPT_HTTPHEADER, 'a')
    => TypeError: curl_setopt(): The CURLOPT_HTTPHEADER option must have an array value
curl_setopt($o, CURLOPT_WRITEFUNCTION, 'nope')
    => TypeError: curl_setopt(): Argument #3 ($value) must be a valid callback for option CURLOPT_WRITEFUNCTION, function "nope" not found or invalid function name
curl_setopt($o, CURLOPT_FILE, 'a')
    => TypeError: curl_setopt(): supplied argument is not a valid File-Handle resource
curl_setopt($o, CURLOPT_FILE, fopen("$f/a.txt", 'r'))
    => ValueError: curl_setopt(): The provided file handle must be writable
curl_setopt($o, CURLOPT_SAFE_UPLOAD, 0)
    => ValueError: curl_setopt(): Disabling safe uploads is no longer supported
[8] curl_setopt(): CURLOPT_SSL_VERIFYHOST no longer accepts the value 1, value 2 will be used instead
[curl_setopt($o, CURLOPT_SSL_VERIFYHOST, 1), curl_setopt($o, CURLOPT_TIMEOUT, -1), curl_errno($o)]
    => [true,false,43]
new CurlHandle
    => Error: Cannot directly construct CurlHandle, use curl_init() instead
(function () use ($u) { $c = handle($u); curl_setopt($c, CURLOPT_HEADERFUNCTION, fn() => $c); $w = WeakReference::create($c); unset($c); gc_collect_cycles(); return $w->get(); })()
    => null
