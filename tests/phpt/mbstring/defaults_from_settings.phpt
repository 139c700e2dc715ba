--TEST--
Settings stand in for arguments that are left out, and only for those
--FILE--
<?php
foreach (['neutral', 'de', 'ja', 'ru'] as $language) {
    mb_language($language);
    echo mb_encode_mimeheader('äя日'), ' ', mb_encode_mimeheader('ä', 'UTF-8'), "\n";
}
ini_set('mbstring.strict_detection', '1');
var_dump(mb_detect_encoding("\xFF", ['UTF-8', 'ASCII']), mb_detect_encoding("\xFF", ['UTF-8', 'ASCII'], false));
--EXPECT--
=?UTF-8?B?w6TRj+aXpQ==?= =?UTF-8?B?w6Q=?=
=?ISO-8859-15?Q?=E4=3F=3F?= =?UTF-8?B?w6Q=?=
=?ISO-2022-JP?B?PxskQidxRnwbKEI=?= =?UTF-8?B?w6Q=?=
=?KOI8-R?Q?=3F=D1=3F?= =?UTF-8?B?w6Q=?=
bool(false)
string(5) "UTF-8"
