<?php
// Ciphers and big integers in phpseclib's pure-PHP engines. Needs Debian's php-phpseclib3.

use phpseclib3\Crypt\{AES, ChaCha20};
use phpseclib3\Math\BigInteger;

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';
require 'phpseclib3/autoload.php';

BigInteger::setEngine('PHP64', ['DefaultEngine']);

bench(
    fn (BenchRandom $r, int $scale) => gen_list(2 * $scale, fn () => gen_words($r, 3000)),
    function (array $messages) {
        $result = '';
        foreach ($messages as $message) {
            $aes = new AES('cbc');
            $aes->setPreferredEngine('PHP');
            $aes->setKey(substr($message, 0, 32));
            $aes->setIV(substr($message, 32, 16));
            $chacha = new ChaCha20();
            $chacha->setPreferredEngine('PHP');
            $chacha->setKey(substr($message, 0, 32));
            $chacha->setNonce(substr($message, 32, 12));
            [$base, $exponent, $modulus] = array_map(fn ($bytes) => new BigInteger("{$bytes}1", 256), str_split(substr($message, 0, 192), 64));
            $result .= $chacha->encrypt($aes->encrypt($message)) . $base->modPow($exponent, $modulus);
        }
        return $result;
    },
);
