--TEST--
Symmetric ciphers encrypt, decrypt and check their tags
--FILE--
<?php
$key = str_repeat('k', 32);
foreach (['aes-256-cbc', 'AES-128-CTR', 'aes-256-gcm', 'aes-128-ccm', 'chacha20-poly1305'] as $cipher) {
    $iv = str_repeat('i', openssl_cipher_iv_length($cipher));
    $secret = openssl_encrypt('a message of some length', $cipher, $key, 0, $iv, $tag, 'extra');
    echo openssl_cipher_key_length($cipher), " $secret ", bin2hex($tag ?? ''), "\n";
    var_dump(openssl_decrypt($secret, $cipher, $key, 0, $iv, $tag, 'extra'));
    if ($tag) var_dump(openssl_decrypt($secret, $cipher, $key, 0, $iv, $tag, 'forged'));
}
var_dump(@openssl_encrypt('a', 'aes-128-cbc', 'k', 0, 'i'), error_get_last()['message']);
var_dump(openssl_encrypt('a', 'aes-128-ecb', 'k', OPENSSL_ZERO_PADDING), @openssl_encrypt('a', 'none', 'k'));
var_dump(in_array('aes-256-cbc', openssl_get_cipher_methods()), strlen(openssl_random_pseudo_bytes(5)));
--EXPECT--
32 uGxSmwPeWAEizFopCFcJJ5mbqV0E6VkOS3V2xMdljQo= 
string(24) "a message of some length"
16 PZGXmpAoIt/vAae3iMvBM3frFLim6f/6 
string(24) "a message of some length"
32 u6SVEUGLwGOedI4eu2RKCveEEm9xXMIk c3565bf57ba45fe166f14ba3c53b80b2
string(24) "a message of some length"
bool(false)
16 gRbuNM5yCp3jpCc1kC4XFlYFCORUro8o bbb70482c09c62946e0c076721d98b2d
string(24) "a message of some length"
bool(false)
32 kqdkd1zSHBc4PMPH8OhcFC0VyIbta9Q3 8bc63e932e01679a5eb411738d9a1557
string(24) "a message of some length"
bool(false)
string(24) "DQSvBkrDObTyR3iLxS8NvQ=="
string(110) "openssl_encrypt(): IV passed is only 1 bytes long, cipher expects an IV of precisely 16 bytes, padding with \0"
bool(false)
bool(false)
bool(true)
int(5)
