--TEST--
Sizes of images in the rarer formats, whole and cut short
--FILE--
<?php
$box = fn (string $type, string $content) => pack('N', strlen($content) + 8) . $type . $content;
$codestream = "\xff\x4f\xff\x51" . pack('nnN8nC3', 41, 0, 7, 9, 0, 0, 7, 9, 0, 0, 1, 7, 1, 1);
$images = [
    $codestream,
    $box('jP  ', "\r\n\x87\n") . $box('jp2c', $codestream),
    'FORM' . pack('N', 40) . 'ILBMBMHD' . pack('Nn4C', 20, 6, 5, 0, 0, 4) . str_repeat("\0", 11),
    "FWS\5\0\0\0\0\x78\x00\x05\x5f\x00\x00\x0f\xa0" . str_repeat("\0", 24),
    "\0\0\x81\x00\x03" . str_repeat("\0", 48),
    "#define logo_width 12\n#define logo_height 4\nstatic char logo_bits[] = {};\n",
];
foreach ($images as $image) {
    echo json_encode(getimagesizefromstring($image)), "\n";
    var_dump(@getimagesizefromstring(substr($image, 0, 4)));
}
--EXPECT--
{"0":7,"1":9,"2":9,"3":"width=\"7\" height=\"9\"","bits":8,"channels":1,"mime":"application\/octet-stream","width_unit":"px","height_unit":"px"}
bool(false)
{"0":7,"1":9,"2":10,"3":"width=\"7\" height=\"9\"","bits":8,"channels":1,"mime":"image\/jp2","width_unit":"px","height_unit":"px"}
bool(false)
{"0":6,"1":5,"2":14,"3":"width=\"6\" height=\"5\"","bits":4,"mime":"image\/iff","width_unit":"px","height_unit":"px"}
bool(false)
{"0":550,"1":400,"2":4,"3":"width=\"550\" height=\"400\"","mime":"application\/x-shockwave-flash","width_unit":"px","height_unit":"px"}
bool(false)
{"0":128,"1":3,"2":15,"3":"width=\"128\" height=\"3\"","mime":"image\/vnd.wap.wbmp","width_unit":"px","height_unit":"px"}
bool(false)
{"0":12,"1":4,"2":16,"3":"width=\"12\" height=\"4\"","mime":"image\/xbm","width_unit":"px","height_unit":"px"}
bool(false)
