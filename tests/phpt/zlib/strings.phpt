--TEST--
Whole strings and incremental contexts
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
$text = str_repeat('The quick brown fox. ', 5000);
foreach ([ZLIB_ENCODING_RAW, ZLIB_ENCODING_DEFLATE, ZLIB_ENCODING_GZIP] as $encoding) {
    foreach ([-1, 0, 9] as $level) {
        echo bin2hex(zlib_encode('hello hello', $encoding, $level)), ' ', (int) (zlib_decode(zlib_encode($text, $encoding, $level)) === $text), "\n";
    }
}
attempt(
    fn () => [gzinflate(gzdeflate('')), gzuncompress(gzcompress('a') . 'junk'), gzdecode(gzencode('abc'), 3)],
    fn () => gzinflate(''),
    fn () => gzdecode(gzcompress('a')),
    fn () => gzuncompress(substr(gzcompress($text), 0, -5)),
    fn () => gzuncompress(gzcompress($text), 100),
    fn () => gzinflate('x', -1),
    fn () => gzencode('x', 10),
    fn () => gzencode('x', 1, 99),
    fn () => zlib_encode('x', 99),
    fn () => deflate_init(99),
    fn () => inflate_init(99),
    fn () => deflate_init(ZLIB_ENCODING_RAW, ['level' => 10]),
    fn () => deflate_init(ZLIB_ENCODING_RAW, ['window' => 1]),
    fn () => deflate_init(ZLIB_ENCODING_RAW, ['strategy' => 9]),
    fn () => deflate_init(ZLIB_ENCODING_RAW, ['dictionary' => ['']]),
    fn () => deflate_init(ZLIB_ENCODING_RAW, ['dictionary' => 1]),
    fn () => inflate_init(ZLIB_ENCODING_RAW, ['window' => 1]),
    fn () => deflate_add(deflate_init(ZLIB_ENCODING_RAW), 'x', 9),
    fn () => new InflateContext(),
    fn () => clone deflate_init(ZLIB_ENCODING_RAW),
    fn () => inflate_add(inflate_init(ZLIB_ENCODING_GZIP), 'not gzip'),
);
foreach ([ZLIB_ENCODING_RAW, ZLIB_ENCODING_DEFLATE] as $encoding) {
    $options = ['dictionary' => ['quick', 'fox'], 'window' => $encoding < 0 ? 15 : 10];
    $deflater = deflate_init($encoding, $options);
    $inflater = inflate_init($encoding, (object) $options);
    for ($round = 0; $round < 2; $round++) {
        $packed = deflate_add($deflater, 'quick ', ZLIB_NO_FLUSH) . deflate_add($deflater, 'fox') . deflate_add($deflater, '', ZLIB_FINISH);
        echo bin2hex($packed), ' ', implode(array_map(fn ($piece) => inflate_add($inflater, $piece), str_split($packed, 7))), ' ',
            inflate_get_status($inflater), ' ', inflate_get_read_len($inflater), "\n";
    }
}
$packed = deflate_add(deflate_init(ZLIB_ENCODING_DEFLATE, ['dictionary' => 'a']), 'a', ZLIB_FINISH);
var_dump(inflate_add(inflate_init(ZLIB_ENCODING_DEFLATE), $packed));
var_dump(inflate_add(inflate_init(ZLIB_ENCODING_DEFLATE, ['dictionary' => 'b']), $packed));
--EXPECTF--
cb48cdc9c957c8009100 1
010b00f4ff68656c6c6f2068656c6c6f 1
cb48cdc9c957c8009100 1
789ccb48cdc9c957c800910019910449 1
7801010b00f4ff68656c6c6f2068656c6c6f19910449 1
78dacb48cdc9c957c800910019910449 1
1f8b0800000000000003cb48cdc9c957c800910040a62d010b000000 1
1f8b0800000000000403010b00f4ff68656c6c6f2068656c6c6f40a62d010b000000 1
1f8b0800000000000203cb48cdc9c957c800910040a62d010b000000 1
["","a","abc"]

Warning: gzinflate(): data error in %s on line %d
false

Warning: gzdecode(): data error in %s on line %d
false

Warning: gzuncompress(): data error in %s on line %d
false

Warning: gzuncompress(): insufficient memory in %s on line %d
false
ValueError: gzinflate(): Argument #2 ($max_length) must be greater than or equal to 0
ValueError: gzencode(): Argument #2 ($level) must be between -1 and 9
ValueError: gzencode(): Argument #3 ($encoding) must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE
ValueError: zlib_encode(): Argument #2 ($encoding) must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE
ValueError: deflate_init(): Argument #1 ($encoding) must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE
ValueError: Encoding mode must be ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP or ZLIB_ENCODING_DEFLATE
ValueError: deflate_init(): "level" option must be between -1 and 9
ValueError: deflate_init(): "window" option must be between 8 and 15
ValueError: deflate_init(): "strategy" option must be one of ZLIB_FILTERED, ZLIB_HUFFMAN_ONLY, ZLIB_RLE, ZLIB_FIXED, or ZLIB_DEFAULT_STRATEGY
ValueError: deflate_init(): Argument #2 ($options) must not contain empty strings
TypeError: deflate_init(): Argument #2 ($options) must be of type zero-terminated string or array, int given
ValueError: zlib window size (logarithm) (1) must be within 8..15
ValueError: deflate_add(): Argument #3 ($flush_mode) must be one of ZLIB_NO_FLUSH, ZLIB_PARTIAL_FLUSH, ZLIB_SYNC_FLUSH, ZLIB_FULL_FLUSH, ZLIB_BLOCK, or ZLIB_FINISH
Error: Cannot directly construct InflateContext, use inflate_init() instead
Error: Trying to clone an uncloneable object of class DeflateContext

Warning: inflate_add(): data error in %s on line %d
false
2a04b114802c00000000ffff0300 quick fox 1 14
2a2ccd4cce5648cbaf00000000ffff0300 quick fox 1 17
28b014e5036b2a04b114802c00000000ffff030011fa038b quick fox 1 18
28912a2ccd4cce5648cbaf00000000ffff030011fa038b quick fox 1 23

Warning: inflate_add(): Inflating this data requires a preset dictionary, please specify it in the options array of inflate_init() in %s on line %d
bool(false)

Warning: inflate_add(): Dictionary does not match expected dictionary (incorrect adler32 hash) in %s on line %d
bool(false)
