--TEST--
Filters for Base64, quoted-printable, chunks and iconv, across writes
--FILE--
<?php
function filtered(string $name, array $pieces, ...$params) {
    $stream = fopen('php://memory', 'w+');
    $filter = stream_filter_append($stream, $name, STREAM_FILTER_WRITE, ...$params);
    foreach ($pieces as $piece) fwrite($stream, $piece);
    if ($filter) stream_filter_remove($filter);
    echo json_encode(stream_get_contents($stream, offset: 0)), "\n";
}
filtered('convert.base64-encode', ['a', 'bcdefghijklm'], ['line-length' => 8, 'line-break-chars' => "\n"]);
filtered('convert.base64-decode', ["YW\n", 'JjZA', '==']);
filtered('convert.base64-decode', ['YQ==YQ']);
filtered('convert.quoted-printable-encode', ["caf\xe9 \r\n", "long_enough_line\r\n="], ['line-length' => 10]);
filtered('convert.quoted-printable-encode', ["a b\r\n"], ['binary' => true]);
filtered('convert.quoted-printable-decode', ['a=4', "1=\r\nb"]);
filtered('convert.base64-encode', ['a'], 3);
filtered('dechunk', ["2;x\r\na", "b\r\n1\nc\n0\r\n\r\n"]);
filtered('convert.iconv.utf-8/utf-16be', ['a', 'b']);
filtered('convert.iconv.utf-8.utf-8', ["a\xc3", "\xa9"]);
filtered('convert.iconv.nothing/utf-8', ['a']);
var_dump(stream_filter_register('dechunk', 'stdClass'));
--EXPECTF--
"YWJjZGVm\nZ2hpamts\nbQ=="
"abcd"

Warning: fwrite(): Stream filter (convert.base64-decode): invalid byte sequence in %s on line 5
""
"caf=E9=20\r\nlong_enou=\r\ngh_line\r\n=3D"
"a=20b=0D=0A"
"aAb"

Warning: stream_filter_append(): Stream filter (convert.base64-encode): invalid filter parameter in %s on line 4

Warning: stream_filter_append(): Unable to create or locate filter "convert.base64-encode" in %s on line 4
"a"
"abc"
"\u0000a\u0000b"
"a\u00e9"

Warning: stream_filter_append(): Unable to create or locate filter "convert.iconv.nothing/utf-8" in %s on line 4
"a"
bool(false)
