--TEST--
Rare inputs to metaphone, parse_ini_string and getimagesizefromstring
--FILE--
<?php
echo implode(' ', array_map(metaphone(...), ['cyan', 'scya', 'bicycle', 'city', 'special'])), "\n";
echo json_encode(parse_ini_string("a[9223372036854775807] = last\na[] = lost\nb[] = 1\nb[0] = 2\nb[] = 3")), "\n";
var_dump(@getimagesizefromstring(''));
?>
--EXPECT--
SYN SY BSKL ST SPXL
{"a":{"9223372036854775807":"last"},"b":["2","3"]}
bool(false)
