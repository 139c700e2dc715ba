--TEST--
gzip files, their wrapper and the filters
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
$file = gzopen('a.gz', 'w9');
attempt(fn () => [gzwrite($file, "one\ntwo\n"), gzseek($file, 10), gztell($file), gzputs($file, 'three', 3), gzrewind($file), gzread($file, 1), gzclose($file)]);
echo bin2hex(file_get_contents('a.gz')), "\n";
file_put_contents('compress.zlib://a.gz', "\nmore", FILE_APPEND);
file_put_contents('a.gz', 'junk', FILE_APPEND);
file_put_contents('plain', "not\ncompressed");
$file = gzopen('a.gz', 'r');
attempt(
    fn () => [gzgets($file), gzgetc($file), gztell($file), gzseek($file, 1), gzread($file, 2), gzseek($file, 2, SEEK_CUR), gzread($file, 13), gzeof($file)],
    fn () => [gzread($file, 1), gzeof($file), gzwrite($file, 'x'), gzseek($file, 0, SEEK_END), gzrewind($file), gzgets($file, 3)],
    fn () => stream_get_meta_data($file),
    fn () => stream_get_meta_data(fopen('compress.zlib://a.gz', 'r')),
    fn () => [count(gzfile('a.gz')), gzfile('plain'), readgzfile('plain')],
    fn () => gzopen('missing', 'r'),
    fn () => gzopen('a.gz', 'r+'),
    fn () => fopen('compress.zlib://missing', 'r'),
    fn () => unlink('compress.zlib://a.gz'),
    fn () => file_exists('compress.zlib://a.gz'),
);
mt_srand(1);
for ($text = ''; strlen($text) < 300000;) {
    $text .= mt_rand() . "\n";
}
file_put_contents('compress.zlib://big.gz', $text, 0, stream_context_create(['zlib' => ['level' => 0]]));
var_dump(filesize('big.gz') > strlen($text), file_get_contents('compress.zlib://big.gz') === $text);
file_put_contents('php://filter/write=zlib.deflate/resource=raw', $text);
var_dump(gzinflate(file_get_contents('raw')) === $text, file_get_contents('php://filter/read=zlib.inflate/resource=raw') === $text);
$file = fopen('big.gz', 'r');
stream_filter_append($file, 'zlib.inflate', STREAM_FILTER_READ, ['window' => 31]);
var_dump(stream_get_contents($file) === $text);
$file = fopen('php://memory', 'w+');
$filter = stream_filter_append($file, 'zlib.deflate', STREAM_FILTER_WRITE, ['level' => 99, 'memory' => 0]);
fwrite($file, 'abc');
fflush($file);
stream_filter_remove($filter);
echo bin2hex(stream_get_contents($file, null, 0)), "\n";
var_dump(file_get_contents('php://filter/read=zlib.inflate/resource=plain'));
--EXPECTF--
[8,0,10,3,false,false,true]
1f8b0800000000000203cacf4be52a29cfe7626028c92802000000ffff030045785d460d000000
["one\n","t",5,0,"ne",0,"wo\n\u0000\u0000thr\nmore",false]

Warning: gzseek(): SEEK_END is not supported in %s on line %d
["",true,0,-1,true,"on"]
{"timed_out":false,"blocked":true,"eof":false,"stream_type":"ZLIB","mode":"r","unread_bytes":16,"seekable":true}
{"timed_out":false,"blocked":true,"eof":false,"wrapper_type":"ZLIB","stream_type":"ZLIB","mode":"r","unread_bytes":0,"seekable":true,"uri":"compress.zlib://a.gz"}
not
compressed[4,["not\n","compressed"],14]

Warning: gzopen(missing): Failed to open stream: No such file or directory in %s on line %d
false

Warning: gzopen(): Cannot open a zlib stream for reading and writing at the same time! in %s on line %d
false

Warning: fopen(compress.zlib://missing): Failed to open stream: operation failed in %s on line %d
false

Warning: unlink(): ZLIB does not allow unlinking in %s on line %d
false
false
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)

Warning: stream_filter_append(): Invalid parameter given for memory level (0) in %s on line %d

Warning: stream_filter_append(): Invalid compression level specified. (99) in %s on line %d
4a4c4a06000000ffff0300

Notice: file_get_contents(): zlib: data error in %s on line %d
string(0) ""
