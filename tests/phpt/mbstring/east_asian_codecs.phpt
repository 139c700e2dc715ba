--TEST--
Multibyte and shifting encodings, good and bad
--FILE--
<?php
$text = "a~日本ｶﾞ①汉한€\u{309a}";
foreach (['SJIS', 'CP932', 'SJIS-2004', 'EUC-JP', 'CP51932', 'JIS', 'ISO-2022-JP', 'ISO-2022-JP-MS', 'CP50220', 'CP50222', 'HZ', 'GB18030', 'BIG-5', 'UHC', 'UTF-7', 'UTF7-IMAP'] as $encoding) {
    $bytes = mb_convert_encoding($text, $encoding, 'UTF-8');
    echo $encoding, ' ', bin2hex($bytes), ' ', mb_convert_encoding($bytes, 'UTF-8', $encoding), ' ';
    echo bin2hex(mb_strcut($bytes, 0, 5, $encoding)), ' ', mb_convert_encoding("\xa4 \e\xff", 'UTF-8', $encoding) === '' ? 'lost' : 'kept', "\n";
}
echo bin2hex(mb_convert_encoding("☀1\u{20e3}", 'SJIS-Mobile#DOCOMO', 'UTF-8')), "\n";
echo bin2hex(mb_convert_encoding("\xd8\0", 'UCS-4', 'UCS-2')), ' ', bin2hex(mb_strtolower('I', 'ISO-8859-9')), "\n";
var_dump(mb_check_encoding("\e\$B0!", 'ISO-2022-JP'), mb_strwidth("\u{1FAEA}"), mb_strtoupper("\u{19b}") === "\u{a7dc}");
--EXPECT--
SJIS 617e93fa967bb6de3f3f3f3f3f a~日本ｶﾞ????? 617e93fa kept
CP932 617e93fa967bb6de87403f3f3f3f a~日本ｶﾞ①???? 617e93fa kept
SJIS-2004 617e93fa967bb6de87403f3f85403f a‾日本ｶﾞ①??€? 617e93fa kept
EUC-JP 617ec6fccbdc8eb68ede3f3f3f3f3f a~日本ｶﾞ????? 617ec6fc kept
CP51932 617ec6fccbdc8eb68edeada13f3f3f3f a~日本ｶﾞ①???? 617ec6fc kept
JIS 617e1b2442467c4b5c1b2849365e1b28423f3f3f3f3f a~日本ｶﾞ????? 617e kept
ISO-2022-JP 617e1b2442467c4b5c1b28423f3f3f3f3f3f3f a~日本??????? 617e kept
ISO-2022-JP-MS 617e1b2442467c4b5c1b2849365e1b24422d211b28423f3f3f3f a~日本ｶﾞ①???? 617e kept
CP50220 617e1b2442467c4b5c252c2d211b28423f3f3f3f a~日本ガ①???? 617e kept
CP50222 617e1b2442467c4b5c0e365e0f1b24422d211b28423f3f3f3f a~日本ｶﾞ①???? 617e kept
HZ 617e7e7e7b4855313e7e7d3f3f7e7b22593a3a7e7d3f3f3f a~日本??①汉??? 617e7e kept
GB18030 617ec8d5b1be8431973884319b38a2d9baba83368433a2e38139a732 a~日本ｶﾞ①汉한€゚ 617ec8d5 kept
BIG-5 617ea4e9a5bb3f3fc7e93f3f3f3f a~日本??①???? 617ea4e9 kept
UHC 617eeceddce23f3fa8e73fc7d1a2e63f a~日本??①?한€? 617eeced kept
UTF-7 612b4148356c355763732f33622f6e69526762456e56584343734d4a6f2d a~日本ｶﾞ①汉한€゚ 61 kept
UTF7-IMAP 617e265a65566e4c5039322c35346b5947784a31567767724443612d a~日本ｶﾞ①汉한€゚ 617e kept
f89ff987
0000d800 fd
bool(false)
int(2)
bool(true)
