--TEST--
Each function's checks and results, and Argon2 for passwords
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
function bytes(int $count, string $seed = "a") { return substr(str_repeat(hash("sha512", $seed, true), 2), 0, $count); }
// Calls it with arguments of the lengths that its complaints ask for.
function exercise(string $name): string
{
    $parameters = new ReflectionFunction($name)->getParameters();
    $arguments = array_map(fn($p) => "{$p->getType()}" === "int" ? 32 : bytes(70, $p->name), $parameters);
    for ($complaints = "";;) {
        try {
            return $complaints . md5(serialize($name(...$arguments)));
        } catch (SodiumException $e) {
            if (!preg_match("/#(\d).* be (SODIUM_\w+) bytes/", $e->getMessage(), $wish) || str_contains($complaints, $wish[1])) {
                return $complaints . $e->getMessage();
            }
            $arguments[$wish[1] - 1] = bytes(constant($wish[2]), $wish[1]);
            $complaints .= "$wish[1] ";
        }
    }
}
$names = preg_grep("/aegis|aes256|keygen|random|pwhash|_init|_seal$|(box|kx|sign)_keypair$|xor_ic|memzero|base64|hex2bin/", get_extension_funcs("sodium"), PREG_GREP_INVERT);
sort($names);
foreach ($names as $name) {
    echo $name, " ", exercise($name), "\n";
}
$k = bytes(32);
$n = bytes(24);
array_map(show(...), explode("\n", <<<'CODE'
[sodium_crypto_secretbox_open(sodium_crypto_secretbox('m', $n, $k), $n, $k), sodium_crypto_secretbox_open('', $n, $k), sodium_crypto_aead_xchacha20poly1305_ietf_decrypt(sodium_crypto_aead_xchacha20poly1305_ietf_encrypt('m', 'd', $n, $k), 'd', $n, $k), bin2hex(sodium_crypto_stream_xchacha20_xor_ic('m', $n, 2, $k))]
!sodium_crypto_aead_aes256gcm_is_available() || sodium_crypto_aead_aes256gcm_decrypt(sodium_crypto_aead_aes256gcm_encrypt('m', 'd', bytes(12), $k), 'd', bytes(12), $k) === 'm'
[sodium_crypto_box_seal_open(sodium_crypto_box_seal('m', sodium_crypto_box_publickey($o = sodium_crypto_box_keypair())), $o), sodium_crypto_box_open(sodium_crypto_box('m', $n, $o), $n, $o), sodium_crypto_sign_open(sodium_crypto_sign('m', sodium_crypto_sign_secretkey($o = sodium_crypto_sign_keypair())), $p = sodium_crypto_sign_publickey($o)), sodium_crypto_sign_verify_detached(sodium_crypto_sign_detached('m', sodium_crypto_sign_secretkey($o)), 'm', $p), strlen(sodium_crypto_sign_ed25519_pk_to_curve25519($p))]
sodium_crypto_kx_client_session_keys($o = sodium_crypto_kx_keypair(), sodium_crypto_kx_publickey($p = sodium_crypto_kx_keypair())) === array_reverse(sodium_crypto_kx_server_session_keys($p, sodium_crypto_kx_publickey($o)))
[sodium_crypto_core_ristretto255_sub(sodium_crypto_core_ristretto255_add($o = sodium_crypto_core_ristretto255_random(), $o), $o) === $o, strlen(sodium_crypto_scalarmult_ristretto255(sodium_crypto_core_ristretto255_scalar_random(), $o)), strlen(sodium_crypto_shorthash_keygen()), sodium_crypto_kdf_keygen() !== sodium_crypto_kdf_keygen()]
[strlen($o = $p = sodium_crypto_generichash_init($k)), sodium_crypto_generichash_update($o, 'a'), sodium_crypto_generichash_update($o, 'b'), $o !== $p, sodium_crypto_generichash_final($o) === sodium_crypto_generichash('ab', $k)]
[count([$o, $header] = sodium_crypto_secretstream_xchacha20poly1305_init_push($k)), strlen($p = sodium_crypto_secretstream_xchacha20poly1305_init_pull($header, $k)), sodium_crypto_secretstream_xchacha20poly1305_rekey($o), sodium_crypto_secretstream_xchacha20poly1305_rekey($p), sodium_crypto_secretstream_xchacha20poly1305_pull($p, sodium_crypto_secretstream_xchacha20poly1305_push($o, 'm', 'd', 3), 'd'), sodium_crypto_secretstream_xchacha20poly1305_pull($p, $n)]
[bin2hex($o = $p = "\xff\0"), sodium_increment($o), sodium_add($o, "\1\1"), bin2hex($o . $p), sodium_memzero($o), $o, sodium_unpad(sodium_pad('abcd', 4), 4), sodium_hex2bin('61:62', ':'), sodium_bin2base64("\xff\xfe", 7), sodium_base642bin('YQ==', 1)]
sodium_hex2bin('6')
sodium_base642bin('YQ', 1)
sodium_memcmp('a', 'ab')
sodium_unpad('a', 4)
(function ($secret) { try { sodium_crypto_auth('m', $secret); } catch (SodiumException $e) { return array_column(array_slice($e->getTrace(), 0, 2), 'args'); } })('x')
[bin2hex(sodium_crypto_pwhash(16, 'p', bytes(16), 1, 8192)), sodium_crypto_pwhash_str_verify($o = sodium_crypto_pwhash_str('p', 1, 8192), 'p'), sodium_crypto_pwhash_str_needs_rehash($o, 1, 8192), sodium_crypto_pwhash_str_needs_rehash($o, 2, 8192), bin2hex(sodium_crypto_pwhash_scryptsalsa208sha256(16, 'p', $k, 524288, 16777216)), sodium_crypto_pwhash_scryptsalsa208sha256_str_verify(sodium_crypto_pwhash_scryptsalsa208sha256_str('p', 524288, 16777216), 'p')]
[password_algos(), password_get_info($o = password_hash('p', PASSWORD_ARGON2ID, $p = ['memory_cost' => 16, 'time_cost' => 3])), password_verify('p', $o), password_verify('q', $o), password_needs_rehash($o, 'argon2id', $p), password_needs_rehash($o, 'argon2id'), password_needs_rehash($o, 'argon2i', $p), password_needs_rehash($o, PASSWORD_BCRYPT), password_verify('', password_hash('', PASSWORD_ARGON2I, $p))]
password_hash('p', 'argon2id', ['memory_cost' => 1])
password_hash('p', 'argon2id', ['time_cost' => 0])
password_hash('p', 'argon2id', ['threads' => 2])
CODE));
--EXPECT--
sodium_add dcca48101505dd86b703689a604fe3c4
sodium_bin2hex 2a8df59e8aed5514c00e4b771fbab726
sodium_compare 750b38f0e82afd4a3663c3f86572cc23
sodium_crypto_aead_chacha20poly1305_decrypt 3 4 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_aead_chacha20poly1305_encrypt 3 4 175779cbde4aac608de2c1d0db751f80
sodium_crypto_aead_chacha20poly1305_ietf_decrypt 3 4 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_aead_chacha20poly1305_ietf_encrypt 3 4 749c6ef731c13160f2492182f9a63ed3
sodium_crypto_aead_xchacha20poly1305_ietf_decrypt 3 4 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_aead_xchacha20poly1305_ietf_encrypt 3 4 5deef112a09fa073f3a27efc39320d15
sodium_crypto_auth 2 a3b883c1802e7cb1387d374592c433e9
sodium_crypto_auth_verify 3 1 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_box 2 3 287a8bdb918e8b44556a7afaeb70abfd
sodium_crypto_box_keypair_from_secretkey_and_publickey 1 2 75938854642ba2caf193abf82baf7e3d
sodium_crypto_box_open 2 3 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_box_publickey 1 2f7ea6b130b605fc67e8e032cf292b40
sodium_crypto_box_publickey_from_secretkey 1 92fbcdc5d0c083f330a89e0672ad1b37
sodium_crypto_box_seal_open 2 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_box_secretkey 1 5861a7a90082d11c404102cc55c3a10a
sodium_crypto_box_seed_keypair 1 159789ae982aae0b94a1e61b7b06bf22
sodium_crypto_core_ristretto255_add 1 2 internal error
sodium_crypto_core_ristretto255_from_hash 1 7345abcf71a6793fa8450450ec28c095
sodium_crypto_core_ristretto255_is_valid_point 1 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_core_ristretto255_scalar_add 1 2 a06bb32efb71b8aefc6a96a99a146b59
sodium_crypto_core_ristretto255_scalar_complement 1 33583f47d346fe61e87dab740b516de6
sodium_crypto_core_ristretto255_scalar_invert 1 82440a1e6dcf71a79c75698d791dca89
sodium_crypto_core_ristretto255_scalar_mul 1 2 75e6ae68216926bd31a52e0a68ea5757
sodium_crypto_core_ristretto255_scalar_negate 1 5e9255c5423bb089ea83f7be29eb7f0a
sodium_crypto_core_ristretto255_scalar_reduce 1 6729c1178f0e8cec653fc0bfc05507f0
sodium_crypto_core_ristretto255_scalar_sub 1 2 e600a1421f7b86c47b41f27181f83f21
sodium_crypto_core_ristretto255_sub 1 2 internal error
sodium_crypto_generichash unsupported key length
sodium_crypto_generichash_final incorrect state length
sodium_crypto_generichash_update incorrect state length
sodium_crypto_kdf_derive_from_key 3 4 4e3d0ef746f9cd7cdd5fe0dab7cf9e58
sodium_crypto_kx_client_session_keys 1 2 bbe2c55f75a38f48ee3a9a574f4fafd7
sodium_crypto_kx_publickey 1 2f7ea6b130b605fc67e8e032cf292b40
sodium_crypto_kx_secretkey 1 5861a7a90082d11c404102cc55c3a10a
sodium_crypto_kx_seed_keypair 1 f2817ef591a45c32d73b36d8ac5e3846
sodium_crypto_kx_server_session_keys 1 2 2e1cf7ba4ae5e89fa6be81ad19385e1d
sodium_crypto_scalarmult 1 2 a19b9d8b506759329f434313cca82e96
sodium_crypto_scalarmult_base 1 92fbcdc5d0c083f330a89e0672ad1b37
sodium_crypto_scalarmult_ristretto255 1 2 Result is identity element
sodium_crypto_scalarmult_ristretto255_base 1 8cbebe135e7ac35b06a24e2e294b1b9e
sodium_crypto_secretbox 2 3 981f14460872998b9dbe601c7f2570c9
sodium_crypto_secretbox_open 2 3 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_secretstream_xchacha20poly1305_pull incorrect state length
sodium_crypto_secretstream_xchacha20poly1305_push sodium_crypto_secretstream_xchacha20poly1305_push(): Argument #1 ($state) must have a correct length
sodium_crypto_secretstream_xchacha20poly1305_rekey incorrect state length
sodium_crypto_shorthash 2 4a7e3d9c141cf3853a5c650e13998328
sodium_crypto_sign 2 5e797021a0df7a30926332be77eafed1
sodium_crypto_sign_detached 2 26e6051ac57568057d7aeb02749bb290
sodium_crypto_sign_ed25519_pk_to_curve25519 1 conversion failed
sodium_crypto_sign_ed25519_sk_to_curve25519 1 ec7407cdfbc1bb9db07297e82e3accd8
sodium_crypto_sign_keypair_from_secretkey_and_publickey 1 2 c6c1f45c0d742fc5d049b16dca5205bf
sodium_crypto_sign_open 2 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_sign_publickey 1 5861a7a90082d11c404102cc55c3a10a
sodium_crypto_sign_publickey_from_secretkey 1 2f7ea6b130b605fc67e8e032cf292b40
sodium_crypto_sign_secretkey 1 348422c947b8e800ea6c7254e968eb4e
sodium_crypto_sign_seed_keypair 1 c3f7c31567af85f092cda8e087d14af5
sodium_crypto_sign_verify_detached 1 3 a2072c8a50f1127f73a55a6b5f574da7
sodium_crypto_stream 2 3 326fe0b4125bc52504988da216c6143d
sodium_crypto_stream_xchacha20 2 3 c0286e0eabe77848271bc180bedc281d
sodium_crypto_stream_xchacha20_xor 2 3 45867716fc292dcbc38d49c11e14bd23
sodium_crypto_stream_xor 2 3 bd8ae15e9bcdf57e08b016bdee4f1767
sodium_increment dcca48101505dd86b703689a604fe3c4
sodium_memcmp 750b38f0e82afd4a3663c3f86572cc23
sodium_pad 9f29ca796485b86b1c0ce9d11d131bf2
sodium_unpad invalid padding
[sodium_crypto_secretbox_open(sodium_crypto_secretbox('m', $n, $k), $n, $k), sodium_crypto_secretbox_open('', $n, $k), sodium_crypto_aead_xchacha20poly1305_ietf_decrypt(sodium_crypto_aead_xchacha20poly1305_ietf_encrypt('m', 'd', $n, $k), 'd', $n, $k), bin2hex(sodium_crypto_stream_xchacha20_xor_ic('m', $n, 2, $k))]
    => ["m",false,"m","5c"]
!sodium_crypto_aead_aes256gcm_is_available() || sodium_crypto_aead_aes256gcm_decrypt(sodium_crypto_aead_aes256gcm_encrypt('m', 'd', bytes(12), $k), 'd', bytes(12), $k) === 'm'
    => true
[sodium_crypto_box_seal_open(sodium_crypto_box_seal('m', sodium_crypto_box_publickey($o = sodium_crypto_box_keypair())), $o), sodium_crypto_box_open(sodium_crypto_box('m', $n, $o), $n, $o), sodium_crypto_sign_open(sodium_crypto_sign('m', sodium_crypto_sign_secretkey($o = sodium_crypto_sign_keypair())), $p = sodium_crypto_sign_publickey($o)), sodium_crypto_sign_verify_detached(sodium_crypto_sign_detached('m', sodium_crypto_sign_secretkey($o)), 'm', $p), strlen(sodium_crypto_sign_ed25519_pk_to_curve25519($p))]
    => ["m","m","m",true,32]
sodium_crypto_kx_client_session_keys($o = sodium_crypto_kx_keypair(), sodium_crypto_kx_publickey($p = sodium_crypto_kx_keypair())) === array_reverse(sodium_crypto_kx_server_session_keys($p, sodium_crypto_kx_publickey($o)))
    => true
[sodium_crypto_core_ristretto255_sub(sodium_crypto_core_ristretto255_add($o = sodium_crypto_core_ristretto255_random(), $o), $o) === $o, strlen(sodium_crypto_scalarmult_ristretto255(sodium_crypto_core_ristretto255_scalar_random(), $o)), strlen(sodium_crypto_shorthash_keygen()), sodium_crypto_kdf_keygen() !== sodium_crypto_kdf_keygen()]
    => [true,32,16,true]
[strlen($o = $p = sodium_crypto_generichash_init($k)), sodium_crypto_generichash_update($o, 'a'), sodium_crypto_generichash_update($o, 'b'), $o !== $p, sodium_crypto_generichash_final($o) === sodium_crypto_generichash('ab', $k)]
    => [384,true,true,true,true]
[count([$o, $header] = sodium_crypto_secretstream_xchacha20poly1305_init_push($k)), strlen($p = sodium_crypto_secretstream_xchacha20poly1305_init_pull($header, $k)), sodium_crypto_secretstream_xchacha20poly1305_rekey($o), sodium_crypto_secretstream_xchacha20poly1305_rekey($p), sodium_crypto_secretstream_xchacha20poly1305_pull($p, sodium_crypto_secretstream_xchacha20poly1305_push($o, 'm', 'd', 3), 'd'), sodium_crypto_secretstream_xchacha20poly1305_pull($p, $n)]
    => [2,52,null,null,["m",3],false]
[bin2hex($o = $p = "\xff\0"), sodium_increment($o), sodium_add($o, "\1\1"), bin2hex($o . $p), sodium_memzero($o), $o, sodium_unpad(sodium_pad('abcd', 4), 4), sodium_hex2bin('61:62', ':'), sodium_bin2base64("\xff\xfe", 7), sodium_base642bin('YQ==', 1)]
    => ["ff00",null,null,"0102ff00",null,null,"abcd","ab","__4","a"]
sodium_hex2bin('6')
    => SodiumException: sodium_hex2bin(): Argument #1 ($string) must be a valid hexadecimal string
sodium_base642bin('YQ', 1)
    => SodiumException: sodium_base642bin(): Argument #1 ($string) must be a valid base64 string
sodium_memcmp('a', 'ab')
    => SodiumException: sodium_memcmp(): Argument #1 ($string1) and argument #2 ($string_2) must have the same length
sodium_unpad('a', 4)
    => SodiumException: sodium_unpad(): Argument #1 ($string) must be at least as long as the block size
(function ($secret) { try { sodium_crypto_auth('m', $secret); } catch (SodiumException $e) { return array_column(array_slice($e->getTrace(), 0, 2), 'args'); } })('x')
    => [[],[]]
[bin2hex(sodium_crypto_pwhash(16, 'p', bytes(16), 1, 8192)), sodium_crypto_pwhash_str_verify($o = sodium_crypto_pwhash_str('p', 1, 8192), 'p'), sodium_crypto_pwhash_str_needs_rehash($o, 1, 8192), sodium_crypto_pwhash_str_needs_rehash($o, 2, 8192), bin2hex(sodium_crypto_pwhash_scryptsalsa208sha256(16, 'p', $k, 524288, 16777216)), sodium_crypto_pwhash_scryptsalsa208sha256_str_verify(sodium_crypto_pwhash_scryptsalsa208sha256_str('p', 524288, 16777216), 'p')]
    => ["7f7fb198704e9088334d22a563a44f3d",true,false,true,"68ccb893307737d01e6338ec50c4f8c4",true]
[password_algos(), password_get_info($o = password_hash('p', PASSWORD_ARGON2ID, $p = ['memory_cost' => 16, 'time_cost' => 3])), password_verify('p', $o), password_verify('q', $o), password_needs_rehash($o, 'argon2id', $p), password_needs_rehash($o, 'argon2id'), password_needs_rehash($o, 'argon2i', $p), password_needs_rehash($o, PASSWORD_BCRYPT), password_verify('', password_hash('', PASSWORD_ARGON2I, $p))]
    => [["2y","argon2i","argon2id"],{"algo":"argon2id","algoName":"argon2id","options":{"memory_cost":16,"time_cost":3,"threads":1}},true,false,false,true,true,true,true]
password_hash('p', 'argon2id', ['memory_cost' => 1])
    => ValueError: Memory cost is outside of allowed memory range
password_hash('p', 'argon2id', ['time_cost' => 0])
    => ValueError: Time cost is outside of allowed time range
password_hash('p', 'argon2id', ['threads' => 2])
    => ValueError: A thread value other than 1 is not supported by this implementation
