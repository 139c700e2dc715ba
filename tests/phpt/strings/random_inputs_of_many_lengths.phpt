--TEST--
Functions that work in vectors or words agree with PHP on seeded inputs of many lengths
--FILE--
<?php
function text(array $pieces, int $most): string
{
    for ($text = '', $left = mt_rand(0, $most); $left > 0; $left--) {
        $text .= $pieces[mt_rand(0, count($pieces) - 1)];
    }
    return $text;
}
function unicode(): string
{
    return text(['a', 'Zebra crossing ', 'ä', 'Ö', 'ß', '×', '÷', 'ÿ', 'Ж', 'я', 'ё', 'Σ', "\u{7FF}", "\u{800}",
        "\u{D7FF}", "\u{FFFF}", "\u{10000}", "\u{10FFFF}", '"', '@[`{'], mt_rand(0, 9) ? 40 : 400);
}
function spoilt(string $text): string
{
    $bad = ["\x80", "\xC0\x80", "\xC1\xBF", "\xC3", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80",
        "\xF5\x80\x80\x80", "\xE2\x82", "\xF0\x9F\x98", "\xFF", '', '', 'x'];
    return substr_replace($text, $bad[mt_rand(0, 14)], mt_rand(0, strlen($text)), 0);
}
function number(): string
{
    return ['', '-', '', '+'][mt_rand(0, 3)] . text(str_split('0123456789'), 13) . ['', '.'][mt_rand(0, 1)]
        . text(['0', '9', '5'], 6);
}
function integer(): int
{
    return (mt_rand() << 33 | mt_rand()) >> mt_rand(0, 63);
}
#[AllowDynamicProperties]
class Record
{
    public int $unset;
    function __construct(public $a, protected $b, private $c) {}
}
function structure(int $depth)
{
    $parts = fn () => [structure($depth - 1), structure($depth - 1), structure($depth - 1)];
    return match (mt_rand(0, $depth ? 5 : 2)) {
        0 => integer(), 1 => text(['a', '";', 'i:1;'], 4), 2 => 10 ** mt_rand(0, 18) - mt_rand(0, 1),
        3 => $parts(), 4 => array_combine(['x', 5, '07'], $parts()), 5 => [$record = new Record(...$parts()), $record],
    };
}
$cases = [
    'validity' => fn () => mb_check_encoding(spoilt(unicode())),
    'conversion' => fn () => mb_convert_encoding(spoilt(unicode()), ['UTF-16BE', 'UTF-16LE', 'UTF-32', 'UCS-2LE', 'UCS-4LE',
        'ISO-8859-1', 'ASCII', 'Windows-1251'][mt_rand(0, 7)], 'UTF-8'),
    'case' => fn () => [mb_strtoupper(unicode()), mb_strtolower(unicode()), mb_convert_case(unicode(), MB_CASE_FOLD)],
    'json' => fn () => json_encode(spoilt(unicode()), mt_rand(0, 1) * JSON_UNESCAPED_UNICODE),
    'percent' => fn () => [urlencode($text = text(['abc', ' ', '~', '+', '-_.', 'ä', '/'], 40)), rawurlencode($text)],
    'slashes' => fn () => addslashes(text(['plain', "'", '"', '\\', "\0"], 60)),
    'entities' => fn () => html_entity_decode(text(['&amp;', '&lt;', '&gt', '&gt;', '&quot;', '&', 'text', '&auml;'], 20)),
    'url' => fn () => parse_url(text(['http:', '//', 'host.example.org', ':80', '/', '?', '#', "\x01", 'u:p@', 'ä'], 7)),
    'distance' => fn () => levenshtein(text(['a', 'b', "\xE4"], 70), text(['a', 'b', 'c'], 90)),
    'natural' => fn () => strnatcasecmp(text(['a', 'A', '0', '1', '2', ' '], 7), text(['a', 'A', '0', '1', '2', ' '], 7)),
    'bytes' => fn () => strtr(text(['a', 'b', 'c', "\0"], 24), text(['a', 'b', "\0"], 6), text(['b', 'x'], 6)),
    'pairs' => fn () => strtr(text(['a', 'b', 'c', 'd', 'e', '........'], 30),
        array_flip(explode(' ', 'ab' . text([' a', ' b', ' c', ' d', ' e', 'a'], 9)))),
    'replacing' => fn () => [str_ireplace('ab', text(['x'], 6), text(['ab', 'AB', 'a', '..'], 500), $count), $count],
    'template' => fn () => preg_replace('/(a)(b)?/', text(['$1', '\\2', '${1}', '\\', '$', 'x', '$0', '\\\\'], 16), 'ab a'),
    'format' => fn () => vsprintf('%x|%04X|%12d|%s|%03s|%d', [integer(), integer(), integer(), integer(), 'ab', integer()]),
    'integers' => fn () => implode(',', [integer(), 10 ** mt_rand(0, 18) - mt_rand(0, 1), PHP_INT_MIN, PHP_INT_MAX]),
    'packing' => fn () => [$list = @unpack(['C*', 'n*', 'l*', 'J2', 'v/Cx'][mt_rand(0, 4)], unicode()), pack('nN*', 1, ...array_values($list ?: []))],
    'md5' => fn () => [md5($text = text(['a', "\xFF"], 200)), hash('md5', $text), hash_hmac('md5', $text, 'key')],
    'equality' => fn () => hash_equals($text = text(['a', 'b'], 20) . 'a', substr_replace($text, 'a', mt_rand(0, strlen($text) - 1), 1)),
    'difference' => fn () => array_diff(explode(' ', text(['a', '1', ' '], 9)), explode(' ', text(['a', '1', ' '], 9))),
    'serialization' => fn () => [$text = serialize(structure(3)), unserialize($text), @unserialize(substr($text, 0, mt_rand(0, 40)))],
    'decimals' => fn () => [bcadd($a = number(), $b = number(), $scale = mt_rand(0, 20)), bcsub($a, $b, $scale),
        bcmul($a, $b, $scale), bccomp($a, $b, $scale), bccomp($b, '0', 20) ? bcdiv($a, $b, $scale) : null],
];
foreach ($cases as $name => $case) {
    mt_srand(1);
    for ($all = '', $i = 0; $i < 600; $i++) {
        $all .= var_export($case(), true);
    }
    echo $name, ' ', sha1($all), "\n";
}
--EXPECT--
validity 7e1e6211c3e8cbddee4b6b86b19c81150157e24c
conversion 1076782322f552f4efbb3e9b61896de8890a466b
case 7d1102d4b1dc47d99721d8c11c4709f32189b3a0
json cd8f64965dabae1d358c38882855a25ccfbcf660
percent 45a6d5fe80051ebc9197be210e7d83861df722f6
slashes aee18f671ced34846d6d9e42ef96e754297df874
entities 5739faad83b99a4b5547fb5b2cc6a14a738bd27c
url 418a51dd0f09c4d820c0f93528ce21b92833344d
distance 98f34c9d72b5a9e845d60c925b4dac3eef9c87f9
natural cf27ee966aa2d52e590c98430ca0b535bbc18354
bytes 3ebf8513094ff0eb11f1e483d71f483b3a571e4f
pairs 68f5981dd696f68330ca2954544f39eee7a099f5
replacing 4e309b2379e1e628a5ef4b9bd64476164fe2cb0a
template 0400cd59434871c66df298f96c81fc9ea2d26d0b
format 16908f9f44994cfb01768893da0fc1c42b6240b2
integers 6dcebd441e72de9efe81fd9f73c4b3ae92347e76
packing 7c65081324ab9dd134a3e2fe79d7137cecf1aa31
md5 efda0cca16da4683f456bc7a6e3f6386a26ff133
equality 5e5c6832ea2bd5719bc768a9d57a283fdb784415
difference d2d30a0aaef331e868d92cda98b02d4ad8daeec2
serialization 5526296555c80dddcda3b6f65de851eef00195bc
decimals db76fb1c08860de0a82500d02471d4802e427ede
