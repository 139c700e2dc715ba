--TEST--
Vector paths agree with the plain ones at every length
--FILE--
<?php
mt_srand(7);
$digest = hash_init('md5');
for ($length = 0; $length < 300; $length++) {
    for ($text = ''; strlen($text) < $length;) $text .= mt_rand(0, 3) ? chr(mt_rand(97, 122)) : " \t\n\"\\\xe9\0"[mt_rand(0, 6)];
    $digits = base64_encode($text);
    $spoilt = substr_replace($digits, "\n\xc1*"[$length % 3], mt_rand(0, $length), 0);
    $words = explode(' ', "$text 1 1 -5");
    hash_update($digest, serialize([$digits, base64_decode($digits), base64_decode($spoilt), base64_decode($spoilt, true),
        ucwords($text), strtr($text, "ab\0a", "b_xy"), sprintf("%5d|%03d|%4s|%03s|%05d|%d", $length, $length, $words[0], $length, -$length, $length ** 7), sprintf("%7d%02d%012s", $length, $length, $words[0]), addcslashes($text, "\"\\\n\0"), array_flip($words), array_fill_keys($words, $length)]));
}
echo hash_final($digest);
--EXPECT--
cc51ec482ce6974c4b5426b9a867cf76
