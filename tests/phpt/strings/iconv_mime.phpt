--TEST--
Encoded words in mail headers
--FILE--
<?php
foreach (['B', 'Q'] as $scheme) {
    echo $header = iconv_mime_encode('Subject', str_repeat('Prüfung ', 6), ['scheme' => $scheme, 'line-break-chars' => "\n"]), "\n";
    var_dump(iconv_mime_decode($header));
}
echo json_encode(iconv_mime_decode_headers("To: =?iso-8859-1?q?Andr=E9?= <a@b>\r\nVia: 1\r\n 2\r\nVia: 3\r\n\r\nBody: 4")), "\n";
var_dump(iconv_mime_decode('a =?utf-8?X?b?='), iconv_mime_decode('a =?utf-8?X?b?=', ICONV_MIME_DECODE_CONTINUE_ON_ERROR));
var_dump(iconv_set_encoding('internal_encoding', 'ISO-8859-1'), iconv_strlen('é'));
--EXPECTF--
Subject: =?UTF-8?B?UHLDvGZ1bmcgUHLDvGZ1bmcgUHLDvGZ1bmcgUHLDvGZ1bmc=?=
 =?UTF-8?B?IFByw7xmdW5nIFByw7xmdW5nIA==?=
string(63) "Subject: Prüfung Prüfung Prüfung Prüfung Prüfung Prüfung "
Subject: =?UTF-8?Q?Pr=C3=BCfung=20Pr=C3=BCfung=20Pr=C3=BCfung=20Pr=C3=BCfu?=
 =?UTF-8?Q?ng=20Pr=C3=BCfung=20Pr=C3=BCfung=20?=
string(63) "Subject: Prüfung Prüfung Prüfung Prüfung Prüfung Prüfung "
{"To":"Andr\u00e9 <a@b>","Via":["1 2","3"]}

Warning: iconv_mime_decode(): Malformed string in %s on line 7
bool(false)
string(15) "a =?utf-8?X?b?="

Deprecated: iconv_set_encoding(): Use of iconv.internal_encoding is deprecated in %s on line 8
bool(true)
int(2)
