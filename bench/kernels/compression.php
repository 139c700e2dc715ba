<?php
// LZW with a bit writer, a table-driven CRC and an FNV hash, in the style of old scripts: globals and statics.

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';

function put_bits($code, $width)
{
    global $out, $pending, $pending_width;
    $pending = ($pending << $width | $code) & 0xFFFFFFFF;
    for ($pending_width += $width; $pending_width >= 8; $pending_width -= 8) {
        $out .= chr($pending >> ($pending_width - 8) & 255);
    }
}

function lzw($text)
{
    $GLOBALS['out'] = '';
    $GLOBALS['pending'] = $GLOBALS['pending_width'] = 0;
    $codes = array_flip(array_map('chr', range(0, 255)));
    $word = '';
    for ($i = 0, $n = strlen($text); $i < $n; $i++) {
        $c = substr($text, $i, 1);
        if (array_key_exists($word . $c, $codes)) {
            $word .= $c;
            continue;
        }
        put_bits($codes[$word], 16);
        if (count($codes) < 65536) {
            $codes[$word . $c] = count($codes);
        }
        $word = $c;
    }
    put_bits($codes[$word], 16);
    return $GLOBALS['out'];
}

function crc_step($crc, $byte)
{
    static $table = array();
    if (empty($table)) {
        for ($i = 0; $i < 256; $i++) {
            for ($c = $i, $k = 8; $k; $k--) {
                $c = $c & 1 ? 0xEDB88320 ^ $c >> 1 : $c >> 1;
            }
            $table[$i] = $c;
        }
    }
    return $table[($crc ^ $byte) & 0xFF] ^ $crc >> 8;
}

function digests($data)
{
    $crc = 0xFFFFFFFF;
    $fnv = 2166136261;
    foreach (unpack('C*', $data) as $byte) {
        $crc = crc_step($crc, $byte);
        $fnv = ($fnv ^ $byte) * 16777619 % 4294967296;
    }
    return sprintf('%08x%08x', $crc, $fnv);
}

bench(
    fn (BenchRandom $r, int $scale) => implode(' ', gen_list(2500 * $scale, fn () => gen_sentence($r))),
    fn (string $text) => digests($text) . digests(lzw($text)),
);
