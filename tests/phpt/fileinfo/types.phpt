--TEST--
Files are told by their contents
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
file_put_contents('picture', base64_decode('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7'));
file_put_contents('text', "caf\u{e9} au lait\n");
touch('empty');
$info = new finfo(FILEINFO_MIME_TYPE);
$stream = fopen('picture', 'r');
fread($stream, 3);
attempt(
    fn () => array_map($info->file(...), ['picture', 'text', 'empty', '.', 'data:,<?php echo 1;']),
    fn () => [$info->buffer(gzencode('x')), $info->buffer('%PDF-1.4'), $info->buffer('{"a": [1]}'), $info->buffer('')],
    fn () => [finfo_file($info, 'text', FILEINFO_MIME), $info->file('text'), $info->set_flags(FILEINFO_NONE), $info->file('picture')],
    fn () => [finfo_buffer(finfo_open(FILEINFO_MIME_ENCODING), 'plain text'), mime_content_type('picture'), mime_content_type($stream), ftell($stream)],
    fn () => $info->file('none'),
    fn () => finfo_file($info, ''),
    fn () => mime_content_type(1),
    fn () => mime_content_type("a\0"),
    fn () => @finfo_open(0, 'none'),
    fn () => clone $info,
    fn () => new ReflectionClass('finfo')->newInstanceWithoutConstructor()->buffer(''),
);
--EXPECTF--
["image/gif","text/plain","application/x-empty","directory","text/x-php"]
["application/gzip","application/pdf","application/json","application/x-empty"]
["text/plain; charset=utf-8","text/plain",true,"GIF image data, version 89a, 1 x 1"]
["us-ascii","image/gif","image/gif",3]

Warning: finfo::file(none): Failed to open stream: No such file or directory in %s on line %d
false
ValueError: finfo_file(): Argument #2 ($filename) must not be empty
TypeError: mime_content_type(): Argument #1 ($filename) must be of type resource|string, int given
TypeError: mime_content_type(): Argument #1 ($filename) must not contain any null bytes
false
Error: Trying to clone an uncloneable object of class finfo
Error: Invalid finfo object
