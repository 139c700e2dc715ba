--TEST--
An archive signed with a private key opens only beside the right public key
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
[$key, $other] = [openssl_pkey_new(['private_key_bits' => 1024]), openssl_pkey_new(['private_key_bits' => 1024])];
openssl_pkey_export($key, $private);
foreach (['phar', 'phar.tar', 'phar.zip'] as $extension) {
    $phar = new Phar("signed.$extension");
    $phar['name'] = 'contents';
    $phar->setSignatureAlgorithm(Phar::OPENSSL_SHA256, $private);
    foreach (['right' => $key, 'wrong' => $other] as $name => $public) {
        copy("signed.$extension", "$name.$extension");
        file_put_contents("$name.$extension.pubkey", openssl_pkey_get_details($public)['key']);
    }
    attempt(fn () => [new Phar("right.$extension")->getSignature()['hash_type'], @file_get_contents("phar://wrong.$extension/name")]);
}
--EXPECT--
["OpenSSL_SHA256",false]
["OpenSSL_SHA256",false]
["OpenSSL_SHA256",false]
