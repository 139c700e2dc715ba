--TEST--
HMAC and the key derivations
--FILE--
<?php
echo hash_hmac('sha256', 'data', str_repeat('long key', 20)), "\n";
echo hash_pbkdf2('sha1', 'password', 'salt', 3, 51), "\n";
echo bin2hex(hash_hkdf('md5', 'key', 40, 'info', 'salt')), "\n";
echo hash('xxh128', 'data', options: ['secret' => str_repeat('s', 140)]), "\n";
?>
--EXPECT--
f782aa5c7f303773c32a9eb7087ce10a96e8b6dccee428c8e159cf42880f961e
6b4e26125c25cf21ae35ead955f479ea2e71f6ff9e400029f04
edd053d0030729baf813c1e0f0e9941d956133d5a3a33866cdad1b04953f4609e0e0aad124fc8984
92250e321df5cc8d59bccf3b5325ba3d
