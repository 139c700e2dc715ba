<?php
// A small HTTP server on loopback, and certificates for it. Included, it offers them; run, it is the server.

function scratch_folder(): string
{
    static $folder;
    if (!$folder) {
        mkdir($folder = sys_get_temp_dir() . '/kiln-network-' . bin2hex(random_bytes(8)));
        register_shutdown_function(function () use ($folder) {
            array_map(unlink(...), glob("$folder/*"));
            rmdir($folder);
        });
    }
    return $folder;
}

/** The path of NAME.pem, with a new key and a certificate from the authority in ca.pem. */
function certificate(string $name): string
{
    $folder = scratch_folder();
    if (is_file($path = "$folder/$name.pem")) {
        return $path;
    }
    $authority = $name === 'ca' ? null : 'file://' . certificate('ca');
    $extension = $authority ? "subjectAltName = DNS:$name" : 'basicConstraints = critical, CA:true';
    file_put_contents("$folder/config", "[req]\nx509_extensions = extensions\ndistinguished_name = names\n[names]\n[extensions]\n$extension\n");
    $options = ['config' => "$folder/config", 'private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1', 'private_key_bits' => 2048, 'digest_alg' => 'sha256'];
    $request = openssl_csr_new(['commonName' => $name], $key, $options);
    openssl_x509_export(openssl_csr_sign($request, $authority, $authority ?? $key, 2, $options), $pem);
    openssl_pkey_export($key, $secret, null, $options);
    file_put_contents($path, $pem . $secret);
    return $path;
}

/** Returns its port. It ends with its standard input, and so with the test. */
function start_server(?string $certificate = null): int
{
    static $running = [];
    $process = proc_open([PHP_BINARY, '-n', __FILE__, ...(array) $certificate], [['pipe', 'r'], ['pipe', 'w']], $pipes);
    $running[] = [$process, $pipes];
    return (int) fgets($pipes[1]);
}

function read_head($peer): string
{
    for ($head = ''; ($line = fgets($peer)) && $line !== "\r\n"; $head .= $line);
    return $head;
}

function read_body($peer, string $head): string
{
    if (preg_match('/^content-length: (\d+)/mi', $head, $length)) {
        return $length[1] ? stream_get_contents($peer, $length[1]) : '';
    }
    for ($body = ''; preg_match('/^transfer-encoding: chunked/mi', $head) && ($size = hexdec(trim(fgets($peer)))); fgets($peer)) {
        $body .= stream_get_contents($peer, $size);
    }
    return $body;
}

function answer($peer): void
{
    if (!$head = read_head($peer)) {
        return;
    }
    [$method, $target] = explode(' ', $head);
    if ($method === 'CONNECT') { // it plays the far end too
        fwrite($peer, "HTTP/1.0 200 OK\r\n\r\n");
        stream_socket_enable_crypto($peer, true, STREAM_CRYPTO_METHOD_TLS_SERVER) && answer($peer);
        return;
    }
    parse_str(parse_url($target, PHP_URL_QUERY) ?? '', $query);
    $body = preg_replace('/:\d{4,5}/', ':PORT', $head) . "\r\n" . read_body($peer, $head);
    $body = isset($query['size']) ? str_repeat('x', $query['size']) : $body;
    if (isset($query['stall'])) {
        fread($peer, 1); // until the client gives up
    }
    fwrite($peer, $query['raw'] ?? 'HTTP/1.1 ' . ($query['status'] ?? 200) . " Status\r\n" . (isset($query['to']) ? "Location: $query[to]\r\n" : '')
        . "Connection: close\r\nContent-Type: text/plain\r\nContent-Length: " . strlen($body) . "\r\n\r\n" . ($method === 'HEAD' ? '' : $body));
}

if (get_included_files()[0] === __FILE__) {
    error_reporting(0);
    $context = stream_context_create(['ssl' => isset($argv[1]) ? ['local_cert' => $argv[1]] : []]);
    $server = stream_socket_server('tcp://127.0.0.1:0', context: $context);
    echo explode(':', stream_socket_get_name($server, false))[1], "\n";
    while (($ready = [$server, STDIN]) && stream_select($ready, $none, $none, null) && !in_array(STDIN, $ready)) {
        $peer = stream_socket_accept($server);
        $is_handshake = stream_socket_recvfrom($peer, 1, STREAM_PEEK) === "\x16";
        if (!$is_handshake || stream_socket_enable_crypto($peer, true, STREAM_CRYPTO_METHOD_TLS_SERVER)) {
            answer($peer);
        }
        fclose($peer);
    }
}
