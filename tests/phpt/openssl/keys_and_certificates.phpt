--TEST--
Keys, signatures, envelopes, certificates, PKCS #12, PKCS #7 and CMS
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
$f = scratch_folder();
file_put_contents("$f/c", "[req]\ndistinguished_name=dn\nx509_extensions=x\nreq_extensions=x\n[dn]\n0.organizationName_default=Org\ncountryName_default=AU\n[x]\nsubjectAltName=DNS:a.test,IP:127.0.0.1,email:a@a.test\nbasicConstraints=CA:true\n");
file_put_contents("$f/in", "hello\n");
$c = ["config" => "$f/c", "private_key_bits" => 1024, "digest_alg" => "sha256"];
$k = openssl_pkey_new($c);
$pub = openssl_pkey_get_details($k)["key"];
$csr = openssl_csr_new(["CN" => "é", "C" => "DE", "OU" => ["a", "b"]], $k, $c, ["challengePassword" => "secret"]);
$cert = openssl_csr_sign($csr, null, $k, 3, $c, 0, "0102030405060708090A");
function details($key) { return openssl_pkey_get_details($key); }
function make(int $type) { return openssl_pkey_new(["private_key_type" => $type, "curve_name" => "secp384r1"] + $GLOBALS["c"]); }
array_map(show(...), explode("\n", <<<'CODE'
[openssl_digest('a', 'sha3-256'), bin2hex(openssl_pbkdf2('p', 's', 8, 3, 'sha256')), in_array('sha256', openssl_get_md_methods()), in_array('RSA-SHA1', openssl_get_md_methods(true)), in_array('secp384r1', openssl_get_curve_names()), array_keys(openssl_get_cert_locations())]
openssl_digest('a', 'nope')
openssl_pbkdf2('p', 's', 0, 1)
new OpenSSLAsymmetricKey
[$k == make(0), $k == $k]
clone $cert
array_map(fn($t) => [($d = details(make($t)))['bits'], $d['type'], array_keys($d), array_keys($d[array_keys($d)[2]])], [0, 1, 3, 4, 5, 6, 7])
array_map(fn($t) => ($d = details(make($t))) == details(openssl_pkey_new(array_slice($d, 2, 1))), [0, 1, 3, 4, 5, 6, 7])
array_keys(details(openssl_pkey_new(['rsa' => array_slice(details($k)['rsa'], 0, 3)]))['rsa'])
[details(openssl_pkey_new(['ec' => ['curve_name' => 'prime256v1', 'd' => "\1\2\3"]]))['key'], details(openssl_pkey_new(['ec' => ['curve_name' => 'prime256v1']]))['bits'], openssl_pkey_new(['rsa' => []])]
openssl_pkey_new(['ec' => ['curve_name' => 'nope']])
openssl_pkey_new(['ec' => []])
openssl_pkey_new(['private_key_bits' => 100] + $c)
openssl_pkey_new(['private_key_type' => 3] + $c)
openssl_pkey_new(['private_key_type' => 99] + $c)
openssl_pkey_new(['x509_extensions' => 'nope'] + $c)
[openssl_pkey_export($k, $o, 'pass', $c), strtok($o, "\n"), openssl_pkey_get_private($o), openssl_pkey_get_private($o, 'x'), details(openssl_pkey_get_private([$o, 'pass']))['key'] === $pub, openssl_pkey_export_to_file($k, "$f/k", null, $c), (bool) openssl_pkey_get_private("file://$f/k")]
openssl_pkey_get_public($k)
openssl_pkey_get_private(openssl_pkey_get_public($pub))
openssl_pkey_get_private([1])
openssl_pkey_export('x', $o)
openssl_pkey_export_to_file($k, "a\0b")
[openssl_sign('m', $o, $k, 'sha256'), openssl_verify('m', $o, $pub, OPENSSL_ALGO_SHA256), openssl_verify('n', $o, $cert, 'sha256'), openssl_sign('m', $o, $k, 7, OPENSSL_PKCS1_PSS_PADDING), openssl_verify('m', $o, $pub, 7), openssl_verify('m', $o, $pub, 7, OPENSSL_PKCS1_PSS_PADDING)]
[openssl_sign('m', $o, openssl_pkey_new(['ed25519' => ['priv_key' => str_repeat('a', 32)]]), 0), bin2hex($o), openssl_sign('m', $o, $p = make(3)), openssl_verify('m', $o, details($p)['key']), openssl_verify('m', 'x', details($p)['key'])]
openssl_sign('m', $o, 'x')
openssl_sign('m', $o, $k, 'nope')
openssl_sign('m', $o, $k, 1, 99)
openssl_verify('m', 's', 'x')
[openssl_public_encrypt('m', $o, $pub, OPENSSL_PKCS1_OAEP_PADDING, 'sha256'), openssl_private_decrypt($o, $p, $k, OPENSSL_PKCS1_OAEP_PADDING), openssl_private_decrypt($o, $p, $k, OPENSSL_PKCS1_OAEP_PADDING, 'sha256'), $p, openssl_private_encrypt('n', $o, $k), openssl_public_decrypt($o, $p, $pub), $p, openssl_public_encrypt(str_repeat('x', 200), $o, $pub)]
[openssl_public_encrypt('m', $o, 'x'), openssl_private_encrypt('m', $o, 'x'), openssl_public_decrypt('m', $o, 'x'), openssl_private_decrypt('m', $o, 'x'), openssl_public_encrypt('m', $o, $pub, 4, 'nope')]
[openssl_seal('message', $o, $keys, [$pub, $cert], 'aes-128-cbc', $iv), openssl_open($o, $p, $keys[1], $k, 'aes-128-cbc', $iv), $p, openssl_open($o, $p, $keys[1], $k, 'aes-128-cbc', 'x'), openssl_seal('m', $o, $keys, ['x'], 'aes-128-cbc', $iv)]
openssl_seal('m', $o, $p, [], 'aes-128-cbc')
openssl_seal('m', $o, $p, [$pub], 'aes-128-cbc')
array_map(fn($t) => ($s = openssl_pkey_derive(details($a = make($t))['key'], $b = make($t))) === openssl_pkey_derive(details($b)['key'], $a) ? strlen($s) : 0, [3, 4])
[$g = array_intersect_key(details(make(1))['dsa'], ['p' => 0, 'g' => 0]), $a = openssl_pkey_new(['dh' => $g]), $b = openssl_pkey_new(['dh' => $g + ['priv_key' => 'secret']]), $s = openssl_dh_compute_key(details($a)['dh']['pub_key'], $b), $s && $s === openssl_dh_compute_key(details($b)['dh']['pub_key'], $a)][4]
[openssl_spki_verify($o = substr(openssl_spki_new($k, 'ch', 7), 6)), openssl_spki_export($o) === $pub, openssl_spki_export_challenge($o), openssl_spki_verify('x')]
[openssl_csr_get_subject($csr), openssl_csr_export($csr, $o), openssl_csr_get_subject($o, false), array_keys(details(openssl_csr_get_public_key($csr))['rsa']), openssl_csr_export($csr, $o, false), str_contains($o, 'secret')]
array_diff_key($o = openssl_x509_parse($cert), array_flip(['validFrom', 'validTo', 'validFrom_time_t', 'validTo_time_t', 'purposes', 'extensions']))
[$o['validTo_time_t'] - $o['validFrom_time_t'] >= 3 * 86400, $o['purposes'][2], $o['extensions']['subjectAltName'], $o['extensions']['basicConstraints']]
[openssl_x509_export_to_file($cert, "$f/cert"), openssl_x509_checkpurpose($cert, X509_PURPOSE_ANY), openssl_x509_checkpurpose($cert, X509_PURPOSE_ANY, ["$f/cert"]), openssl_x509_checkpurpose('x', 1), openssl_x509_verify($cert, $pub), openssl_x509_check_private_key("file://$f/cert", $k), openssl_x509_check_private_key($cert, make(3)), strlen(openssl_x509_fingerprint($cert))]
[openssl_x509_read('x'), openssl_x509_parse('x'), openssl_x509_export('x', $o), openssl_x509_export_to_file($cert, "$f/no/file"), openssl_x509_fingerprint($cert, 'nope'), openssl_x509_checkpurpose($cert, 1, ["$f/none"])]
[openssl_csr_sign('x', null, $k, 1), openssl_csr_sign($csr, 'x', $k, 1), openssl_csr_sign($csr, null, 'x', 1), openssl_csr_sign($csr, $cert, make(3), 1), openssl_csr_sign($csr, null, $k, 1, $c, 0, 'xyz')]
[openssl_csr_new(['nope' => 'x', 'C' => 'toolong'], $k, $c)]
[openssl_pkcs12_export($cert, $o, $k, 'pw', ['extracerts' => [$cert], 'friendly_name' => 'n']), openssl_pkcs12_read($o, $p, 'x'), openssl_pkcs12_read($o, $p, 'pw'), array_keys($p), openssl_pkcs12_export($cert, $o, make(3), 'pw')]
[openssl_pkcs7_sign("$f/in", "$f/s", $cert, $k, ['To' => 'a', 'X: b']), array_slice(file("$f/s"), 0, 3), openssl_pkcs7_verify("$f/s", 0), openssl_pkcs7_verify("$f/s", 0, "$f/who", ["$f/cert"], null, "$f/out", "$f/p7"), file_get_contents("$f/out"), md5_file("$f/who") === md5_file("$f/cert"), openssl_pkcs7_read(file_get_contents("$f/p7"), $o), count($o), openssl_pkcs7_verify("$f/in", 0)]
[openssl_pkcs7_encrypt("$f/in", "$f/e", [$cert], null), openssl_pkcs7_decrypt("$f/e", "$f/out", $cert, $k), file_get_contents("$f/out"), openssl_pkcs7_decrypt("$f/e", "$f/out", $cert), openssl_pkcs7_sign("$f/none", "$f/s", $cert, $k, null), openssl_pkcs7_encrypt("$f/in", "$f/e", $cert, null, 0, 99)]
array_map(fn($e) => [openssl_cms_sign("$f/in", "$f/s", $cert, $k, null, 0, $e), openssl_cms_verify("$f/s", 0, null, ["$f/cert"], null, "$f/out", null, null, $e), file_get_contents("$f/out"), openssl_cms_encrypt("$f/in", "$f/e", $cert, null, 0, $e, 'aes-256-gcm'), openssl_cms_decrypt("$f/e", "$f/out", $cert, $k, $e), file_get_contents("$f/out")], [0, 1, 2])
[openssl_cms_read(file_get_contents("$f/s"), $o), count($o), openssl_cms_sign("$f/in", "$f/s", $cert, $k, null, 64 | 128, 0), openssl_cms_verify("$f/in", 64 | 128, null, ["$f/cert"], null, null, null, "$f/s", 0), openssl_cms_verify("$f/k", 64 | 128, null, ["$f/cert"], null, null, null, "$f/s", 0)]
(function () { while (openssl_error_string()); openssl_x509_parse('x'); return [openssl_error_string(), openssl_error_string()]; })()
CODE));
--EXPECT--
[openssl_digest('a', 'sha3-256'), bin2hex(openssl_pbkdf2('p', 's', 8, 3, 'sha256')), in_array('sha256', openssl_get_md_methods()), in_array('RSA-SHA1', openssl_get_md_methods(true)), in_array('secp384r1', openssl_get_curve_names()), array_keys(openssl_get_cert_locations())]
    => ["80084bf2fba02475726feb2cab2d8215eab14bc6bdd8bfb2c8151257032ecd8b","3c174b26bc748c19",true,true,true,["default_cert_file","default_cert_file_env","default_cert_dir","default_cert_dir_env","default_private_dir","default_default_cert_area","ini_cafile","ini_capath"]]
[2] openssl_digest(): Unknown digest algorithm
openssl_digest('a', 'nope')
    => false
openssl_pbkdf2('p', 's', 0, 1)
    => ValueError: openssl_pbkdf2(): Argument #3 ($key_length) must be greater than 0
new OpenSSLAsymmetricKey
    => Error: Cannot directly construct OpenSSLAsymmetricKey, use openssl_pkey_new() instead
[$k == make(0), $k == $k]
    => [false,true]
clone $cert
    => Error: Trying to clone an uncloneable object of class OpenSSLCertificate
array_map(fn($t) => [($d = details(make($t)))['bits'], $d['type'], array_keys($d), array_keys($d[array_keys($d)[2]])], [0, 1, 3, 4, 5, 6, 7])
    => [[1024,0,["bits","key","rsa","type"],["n","e","d","p","q","dmp1","dmq1","iqmp"]],[1024,1,["bits","key","dsa","type"],["p","q","g","priv_key","pub_key"]],[384,3,["bits","key","ec","type"],["curve_name","curve_oid","x","y","d"]],[253,4,["bits","key","x25519","type"],["priv_key","pub_key"]],[256,5,["bits","key","ed25519","type"],["priv_key","pub_key"]],[448,6,["bits","key","x448","type"],["priv_key","pub_key"]],[456,7,["bits","key","ed448","type"],["priv_key","pub_key"]]]
array_map(fn($t) => ($d = details(make($t))) == details(openssl_pkey_new(array_slice($d, 2, 1))), [0, 1, 3, 4, 5, 6, 7])
    => [true,true,true,true,true,true,true]
array_keys(details(openssl_pkey_new(['rsa' => array_slice(details($k)['rsa'], 0, 3)]))['rsa'])
    => ["n","e","d"]
[details(openssl_pkey_new(['ec' => ['curve_name' => 'prime256v1', 'd' => "\1\2\3"]]))['key'], details(openssl_pkey_new(['ec' => ['curve_name' => 'prime256v1']]))['bits'], openssl_pkey_new(['rsa' => []])]
    => ["-----BEGIN PUBLIC KEY-----\nMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE4eaqxwPUBr324Nr6D4Ayzg0z7CCM\n81WnpOk15NUod88cMs1PbR0WnxhlHqHUPQwjngbJFkD0ZHIdWs7Js7o7Qg==\n-----END PUBLIC KEY-----\n",256,false]
[2] openssl_pkey_new(): Unknown elliptic curve (short) name nope
openssl_pkey_new(['ec' => ['curve_name' => 'nope']])
    => false
[2] openssl_pkey_new(): Missing params: curve_name
openssl_pkey_new(['ec' => []])
    => false
[2] openssl_pkey_new(): Private key length must be at least 384 bits, configured to 100
openssl_pkey_new(['private_key_bits' => 100] + $c)
    => false
[2] openssl_pkey_new(): Missing configuration value: "curve_name" not set
openssl_pkey_new(['private_key_type' => 3] + $c)
    => false
[2] openssl_pkey_new(): Unsupported private key type
openssl_pkey_new(['private_key_type' => 99] + $c)
    => false
[2] openssl_pkey_new(): Error loading extensions_section section nope of FOLDER/c
openssl_pkey_new(['x509_extensions' => 'nope'] + $c)
    => false
[openssl_pkey_export($k, $o, 'pass', $c), strtok($o, "\n"), openssl_pkey_get_private($o), openssl_pkey_get_private($o, 'x'), details(openssl_pkey_get_private([$o, 'pass']))['key'] === $pub, openssl_pkey_export_to_file($k, "$f/k", null, $c), (bool) openssl_pkey_get_private("file://$f/k")]
    => [true,"-----BEGIN ENCRYPTED PRIVATE KEY-----",false,false,true,true,true]
[2] openssl_pkey_get_public(): Don't know how to get public key from this private key
openssl_pkey_get_public($k)
    => false
[2] openssl_pkey_get_private(): Supplied key param is a public key
openssl_pkey_get_private(openssl_pkey_get_public($pub))
    => false
openssl_pkey_get_private([1])
    => ValueError: Key array must be of the form array(0 => key, 1 => phrase)
[2] openssl_pkey_export(): Cannot get key from parameter 1
openssl_pkey_export('x', $o)
    => false
openssl_pkey_export_to_file($k, "a\0b")
    => ValueError: openssl_pkey_export_to_file(): Argument #2 ($output_filename) must not contain any null bytes
[openssl_sign('m', $o, $k, 'sha256'), openssl_verify('m', $o, $pub, OPENSSL_ALGO_SHA256), openssl_verify('n', $o, $cert, 'sha256'), openssl_sign('m', $o, $k, 7, OPENSSL_PKCS1_PSS_PADDING), openssl_verify('m', $o, $pub, 7), openssl_verify('m', $o, $pub, 7, OPENSSL_PKCS1_PSS_PADDING)]
    => [true,1,0,true,0,1]
[openssl_sign('m', $o, openssl_pkey_new(['ed25519' => ['priv_key' => str_repeat('a', 32)]]), 0), bin2hex($o), openssl_sign('m', $o, $p = make(3)), openssl_verify('m', $o, details($p)['key']), openssl_verify('m', 'x', details($p)['key'])]
    => [true,"6502db9c74563421e1c1d8f07bcf2a57df38b4127b31f4b16b457cef5e68c217e3a56a5870aa037749028fb869b4e1c8810fc9e2e57f886c09d23b2c0912d405",true,1,-1]
[2] openssl_sign(): Supplied key param cannot be coerced into a private key
openssl_sign('m', $o, 'x')
    => false
[2] openssl_sign(): Unknown digest algorithm
openssl_sign('m', $o, $k, 'nope')
    => false
[2] openssl_sign(): Unknown padding type
openssl_sign('m', $o, $k, 1, 99)
    => false
[2] openssl_verify(): Supplied key param cannot be coerced into a public key
openssl_verify('m', 's', 'x')
    => false
[openssl_public_encrypt('m', $o, $pub, OPENSSL_PKCS1_OAEP_PADDING, 'sha256'), openssl_private_decrypt($o, $p, $k, OPENSSL_PKCS1_OAEP_PADDING), openssl_private_decrypt($o, $p, $k, OPENSSL_PKCS1_OAEP_PADDING, 'sha256'), $p, openssl_private_encrypt('n', $o, $k), openssl_public_decrypt($o, $p, $pub), $p, openssl_public_encrypt(str_repeat('x', 200), $o, $pub)]
    => [true,false,true,"m",true,true,"n",false]
[2] openssl_public_encrypt(): key parameter is not a valid public key
[2] openssl_private_encrypt(): key param is not a valid private key
[2] openssl_public_decrypt(): key parameter is not a valid public key
[2] openssl_private_decrypt(): key parameter is not a valid private key
[2] openssl_public_encrypt(): Unknown digest algorithm: nope
[openssl_public_encrypt('m', $o, 'x'), openssl_private_encrypt('m', $o, 'x'), openssl_public_decrypt('m', $o, 'x'), openssl_private_decrypt('m', $o, 'x'), openssl_public_encrypt('m', $o, $pub, 4, 'nope')]
    => [false,false,false,false,false]
[2] openssl_open(): IV length is invalid
[2] openssl_seal(): Not a public key (1th member of pubkeys)
[openssl_seal('message', $o, $keys, [$pub, $cert], 'aes-128-cbc', $iv), openssl_open($o, $p, $keys[1], $k, 'aes-128-cbc', $iv), $p, openssl_open($o, $p, $keys[1], $k, 'aes-128-cbc', 'x'), openssl_seal('m', $o, $keys, ['x'], 'aes-128-cbc', $iv)]
    => [16,true,"message",false,false]
openssl_seal('m', $o, $p, [], 'aes-128-cbc')
    => ValueError: openssl_seal(): Argument #4 ($public_key) must not be empty
openssl_seal('m', $o, $p, [$pub], 'aes-128-cbc')
    => ValueError: openssl_seal(): Argument #6 ($iv) cannot be null for the chosen cipher algorithm
array_map(fn($t) => ($s = openssl_pkey_derive(details($a = make($t))['key'], $b = make($t))) === openssl_pkey_derive(details($b)['key'], $a) ? strlen($s) : 0, [3, 4])
    => [48,32]
[$g = array_intersect_key(details(make(1))['dsa'], ['p' => 0, 'g' => 0]), $a = openssl_pkey_new(['dh' => $g]), $b = openssl_pkey_new(['dh' => $g + ['priv_key' => 'secret']]), $s = openssl_dh_compute_key(details($a)['dh']['pub_key'], $b), $s && $s === openssl_dh_compute_key(details($b)['dh']['pub_key'], $a)][4]
    => true
[2] openssl_spki_verify(): Unable to decode supplied SPKAC
[openssl_spki_verify($o = substr(openssl_spki_new($k, 'ch', 7), 6)), openssl_spki_export($o) === $pub, openssl_spki_export_challenge($o), openssl_spki_verify('x')]
    => [true,true,"ch",false]
[openssl_csr_get_subject($csr), openssl_csr_export($csr, $o), openssl_csr_get_subject($o, false), array_keys(details(openssl_csr_get_public_key($csr))['rsa']), openssl_csr_export($csr, $o, false), str_contains($o, 'secret')]
    => [{"CN":"\u00e9","C":"DE","OU":["a","b"],"O":"Org"},true,{"commonName":"\u00e9","countryName":"DE","organizationalUnitName":["a","b"],"organizationName":"Org"},["n","e"],true,true]
array_diff_key($o = openssl_x509_parse($cert), array_flip(['validFrom', 'validTo', 'validFrom_time_t', 'validTo_time_t', 'purposes', 'extensions']))
    => {"name":"/CN=\\xC3\\xA9/C=DE/OU=a/OU=b/O=Org","subject":{"CN":"\u00e9","C":"DE","OU":["a","b"],"O":"Org"},"hash":"3a1e835d","issuer":{"CN":"\u00e9","C":"DE","OU":["a","b"],"O":"Org"},"version":2,"serialNumber":"4759477275222530853130","serialNumberHex":"0102030405060708090A","signatureTypeSN":"RSA-SHA256","signatureTypeLN":"sha256WithRSAEncryption","signatureTypeNID":668}
[$o['validTo_time_t'] - $o['validFrom_time_t'] >= 3 * 86400, $o['purposes'][2], $o['extensions']['subjectAltName'], $o['extensions']['basicConstraints']]
    => [true,[true,true,"sslserver"],"DNS:a.test, IP Address:127.0.0.1, email:a@a.test","CA:TRUE"]
[openssl_x509_export_to_file($cert, "$f/cert"), openssl_x509_checkpurpose($cert, X509_PURPOSE_ANY), openssl_x509_checkpurpose($cert, X509_PURPOSE_ANY, ["$f/cert"]), openssl_x509_checkpurpose('x', 1), openssl_x509_verify($cert, $pub), openssl_x509_check_private_key("file://$f/cert", $k), openssl_x509_check_private_key($cert, make(3)), strlen(openssl_x509_fingerprint($cert))]
    => [true,false,true,-1,1,true,false,40]
[2] openssl_x509_read(): X.509 Certificate cannot be retrieved
[2] openssl_x509_export(): X.509 Certificate cannot be retrieved
[2] openssl_x509_export_to_file(): Error opening file FOLDER/no/file
[2] openssl_x509_fingerprint(): Unknown digest algorithm
[2] openssl_x509_checkpurpose(): Unable to stat FOLDER/none
[openssl_x509_read('x'), openssl_x509_parse('x'), openssl_x509_export('x', $o), openssl_x509_export_to_file($cert, "$f/no/file"), openssl_x509_fingerprint($cert, 'nope'), openssl_x509_checkpurpose($cert, 1, ["$f/none"])]
    => [false,false,false,false,false,false]
[2] openssl_csr_sign(): X.509 Certificate Signing Request cannot be retrieved
[2] openssl_csr_sign(): X.509 Certificate cannot be retrieved
[2] openssl_csr_sign(): Cannot get private key from parameter 3
[2] openssl_csr_sign(): Private key does not correspond to signing cert
[2] openssl_csr_sign(): Error parsing serial number
[openssl_csr_sign('x', null, $k, 1), openssl_csr_sign($csr, 'x', $k, 1), openssl_csr_sign($csr, null, 'x', 1), openssl_csr_sign($csr, $cert, make(3), 1), openssl_csr_sign($csr, null, $k, 1, $c, 0, 'xyz')]
    => [false,false,false,false,false]
[2] openssl_csr_new(): dn: nope is not a recognized name
[2] openssl_csr_new(): dn: add_entry_by_NID 14 -> toolong (failed; check error queue and value of string_mask OpenSSL option if illegal characters are reported)
[openssl_csr_new(['nope' => 'x', 'C' => 'toolong'], $k, $c)]
    => [false]
[2] openssl_pkcs12_export(): Private key does not correspond to cert
[openssl_pkcs12_export($cert, $o, $k, 'pw', ['extracerts' => [$cert], 'friendly_name' => 'n']), openssl_pkcs12_read($o, $p, 'x'), openssl_pkcs12_read($o, $p, 'pw'), array_keys($p), openssl_pkcs12_export($cert, $o, make(3), 'pw')]
    => [true,false,true,["cert","pkey","extracerts"],false]
[openssl_pkcs7_sign("$f/in", "$f/s", $cert, $k, ['To' => 'a', 'X: b']), array_slice(file("$f/s"), 0, 3), openssl_pkcs7_verify("$f/s", 0), openssl_pkcs7_verify("$f/s", 0, "$f/who", ["$f/cert"], null, "$f/out", "$f/p7"), file_get_contents("$f/out"), md5_file("$f/who") === md5_file("$f/cert"), openssl_pkcs7_read(file_get_contents("$f/p7"), $o), count($o), openssl_pkcs7_verify("$f/in", 0)]
    => [true,["To: a\n","X: b\n","MIME-Version: 1.0\n"],false,true,"hello\r\n",true,true,1,-1]
[2] openssl_pkcs7_decrypt(): Unable to get private key
[2] openssl_pkcs7_sign(): Error opening input file FOLDER/none!
[2] openssl_pkcs7_encrypt(): Failed to get cipher
[openssl_pkcs7_encrypt("$f/in", "$f/e", [$cert], null), openssl_pkcs7_decrypt("$f/e", "$f/out", $cert, $k), file_get_contents("$f/out"), openssl_pkcs7_decrypt("$f/e", "$f/out", $cert), openssl_pkcs7_sign("$f/none", "$f/s", $cert, $k, null), openssl_pkcs7_encrypt("$f/in", "$f/e", $cert, null, 0, 99)]
    => [true,true,"hello\r\n",false,false,false]
array_map(fn($e) => [openssl_cms_sign("$f/in", "$f/s", $cert, $k, null, 0, $e), openssl_cms_verify("$f/s", 0, null, ["$f/cert"], null, "$f/out", null, null, $e), file_get_contents("$f/out"), openssl_cms_encrypt("$f/in", "$f/e", $cert, null, 0, $e, 'aes-256-gcm'), openssl_cms_decrypt("$f/e", "$f/out", $cert, $k, $e), file_get_contents("$f/out")], [0, 1, 2])
    => [[true,true,"hello\r\n",true,true,"hello\r\n"],[true,true,"hello\r\n",true,true,"hello\r\n"],[true,true,"hello\r\n",true,true,"hello\r\n"]]
[openssl_cms_read(file_get_contents("$f/s"), $o), count($o), openssl_cms_sign("$f/in", "$f/s", $cert, $k, null, 64 | 128, 0), openssl_cms_verify("$f/in", 64 | 128, null, ["$f/cert"], null, null, null, "$f/s", 0), openssl_cms_verify("$f/k", 64 | 128, null, ["$f/cert"], null, null, null, "$f/s", 0)]
    => [true,1,true,true,false]
(function () { while (openssl_error_string()); openssl_x509_parse('x'); return [openssl_error_string(), openssl_error_string()]; })()
    => ["error:0480006C:PEM routines::no start line",false]
