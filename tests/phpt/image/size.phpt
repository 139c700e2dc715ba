--TEST--
The size of a picture is read from each kind of header
--FILE--
<?php
$headers = [
    'GIF89a' . pack('vvC', 3, 400, 0x82),
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR" . pack('NNC', 70000, 2, 16),
    "\xff\xd8\xff\xe1\0\5abc\xff\xff\xc2\0\x08" . pack('CnnC', 8, 5, 600, 3) . "\xff\xd9",
    '8BPS' . pack('x10NN', 7, 8),
    'BM' . pack('x12VVlvv', 40, 9, -10, 1, 24),
    "II*\0" . pack('Vv', 8, 2) . pack('vvVV', 256, 3, 1, 11) . pack('vvVV', 257, 4, 1, 12),
    "MM\0*" . pack('Nn', 8, 2) . pack('nnNnx2', 256, 3, 1, 11) . pack('nnNN', 257, 4, 1, 12),
    "\0\0\1\0\2\0" . pack('CCx4vx8', 0, 0, 32) . pack('CCx4vx8', 16, 16, 8),
    'RIFF....WEBPVP8 ' . pack('x10vv', 13, 14),
    'RIFF....WEBPVP8L' . pack('x5V', 15 | 16 << 14),
    'RIFF....WEBPVP8X' . pack('x8vxvx', 17, 18),
    'no picture at all',
];
foreach ($headers as $header)
    echo json_encode([getimagesizefromstring($header . str_repeat("\0", 16), $info), $info]), "\n";
var_dump(getimagesize('data:,' . rawurlencode($headers[1]))[0], getimagesizefromstring(substr($headers[1], 0, 20)));
--EXPECT--
[{"0":3,"1":400,"2":1,"3":"width=\"3\" height=\"400\"","bits":3,"channels":3,"mime":"image\/gif","width_unit":"px","height_unit":"px"},[]]
[{"0":70000,"1":2,"2":3,"3":"width=\"70000\" height=\"2\"","bits":16,"mime":"image\/png","width_unit":"px","height_unit":"px"},[]]
[{"0":600,"1":5,"2":2,"3":"width=\"600\" height=\"5\"","bits":8,"channels":3,"mime":"image\/jpeg","width_unit":"px","height_unit":"px"},{"APP1":"abc"}]
[{"0":8,"1":7,"2":5,"3":"width=\"8\" height=\"7\"","mime":"image\/psd","width_unit":"px","height_unit":"px"},[]]
[{"0":9,"1":10,"2":6,"3":"width=\"9\" height=\"10\"","bits":24,"mime":"image\/bmp","width_unit":"px","height_unit":"px"},[]]
[{"0":11,"1":12,"2":7,"3":"width=\"11\" height=\"12\"","mime":"image\/tiff","width_unit":"px","height_unit":"px"},[]]
[{"0":11,"1":12,"2":8,"3":"width=\"11\" height=\"12\"","mime":"image\/tiff","width_unit":"px","height_unit":"px"},[]]
[{"0":256,"1":256,"2":17,"3":"width=\"256\" height=\"256\"","bits":32,"mime":"image\/vnd.microsoft.icon","width_unit":"px","height_unit":"px"},[]]
[{"0":13,"1":14,"2":18,"3":"width=\"13\" height=\"14\"","bits":8,"mime":"image\/webp","width_unit":"px","height_unit":"px"},[]]
[{"0":16,"1":17,"2":18,"3":"width=\"16\" height=\"17\"","bits":8,"mime":"image\/webp","width_unit":"px","height_unit":"px"},[]]
[{"0":18,"1":19,"2":18,"3":"width=\"18\" height=\"19\"","bits":8,"mime":"image\/webp","width_unit":"px","height_unit":"px"},[]]
[false,[]]
int(70000)
bool(false)
