<?php
// Base64 there and back, then the RC4 cipher, all written in PHP: bytes of strings.

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

function encode($bytes)
{
    for ($text = '', $i = 0, $end = strlen($bytes); $i + 2 < $end; $i += 3) {
        $bits = ord($bytes[$i]) << 16 | ord($bytes[$i + 1]) << 8 | ord($bytes[$i + 2]);
        $text .= ALPHABET[$bits >> 18] . ALPHABET[$bits >> 12 & 63] . ALPHABET[$bits >> 6 & 63] . ALPHABET[$bits & 63];
    }
    return $text;
}

function decode($text)
{
    $values = array_flip(str_split(ALPHABET));
    for ($bytes = '', $i = 0; $i < strlen($text); $i += 4) {
        $bits = $values[$text[$i]] << 18 | $values[$text[$i + 1]] << 12 | $values[$text[$i + 2]] << 6 | $values[$text[$i + 3]];
        $bytes .= chr($bits >> 16) . chr($bits >> 8 & 255) . chr($bits & 255);
    }
    return $bytes;
}

function rc4($key, $data)
{
    $state = range(0, 255);
    for ($i = $j = 0; $i < 256; $i++) {
        $j = ($j + $state[$i] + ord($key[$i % strlen($key)])) % 256;
        [$state[$i], $state[$j]] = [$state[$j], $state[$i]];
    }
    for ($i = $j = $at = 0; $at < strlen($data); $at++) {
        $i = ($i + 1) % 256;
        $j = ($j + $state[$i]) % 256;
        [$state[$i], $state[$j]] = [$state[$j], $state[$i]];
        $data[$at] = $data[$at] ^ chr($state[($state[$i] + $state[$j]) % 256]);
    }
    return $data;
}

bench(
    fn (BenchRandom $r, int $scale) => implode(' ', gen_list(4000 * $scale, fn () => gen_sentence($r))),
    fn (string $text) => rc4('secret', decode(encode($text))),
);
