--TEST--
Conversion between encodings, with substitutes for what does not fit
--FILE--
<?php
foreach (['UTF-16LE', 'UTF-32', 'ISO-8859-1', 'Windows-1252', 'SJIS'] as $encoding) {
    $bytes = mb_convert_encoding('a€漢😀', $encoding);
    echo $encoding, ' ', bin2hex($bytes), ' ', mb_convert_encoding($bytes, 'UTF-8', $encoding), "\n";
}
mb_substitute_character('entity');
echo mb_convert_encoding("é\xFF", 'ASCII'), ' ', mb_detect_encoding("caf\xE9", 'UTF-8, ISO-8859-1'), "\n";
echo mb_encode_mimeheader('Subject: café'), ' ', bin2hex(iconv('UTF-8', 'ISO-8859-15//IGNORE', '€漢a')), "\n";
--EXPECT--
UTF-16LE 6100ac20226f3dd800de a€漢😀
UTF-32 00000061000020ac00006f220001f600 a€漢😀
ISO-8859-1 613f3f3f a???
Windows-1252 61803f3f a€??
SJIS 613f8abf3f a?漢?
&#xE9;? ISO-8859-1
Subject: =?UTF-8?B?Y2Fmw6k=?= a461
