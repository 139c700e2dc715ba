--TEST--
Narrow and wide Japanese forms, and detection where the bytes are all ASCII
--FILE--
<?php
echo mb_convert_kana('ｶﾞｯﾂﾎﾟｰｽﾞ｡ ＡＢ１', 'KVa'), ' ', mb_convert_kana('ぱんだ ヴァ', 'hk'), ' ', mb_convert_kana('かな', 'C'), "\n";
echo mb_detect_encoding(mb_convert_encoding('日本語のテキスト', 'JIS'), 'UTF-8, JIS'), ' ';
echo mb_detect_encoding("a\0b\0c\0", 'UTF-8, UTF-16LE'), ' ', mb_detect_encoding('abc'), "\n";
echo json_encode(array_map(bin2hex(...), mb_str_split("a\xFFé"))), "\n";
--EXPECT--
ガッツポーズ。 AB1 ﾊﾟﾝﾀﾞ ｳﾞｧ カナ
JIS UTF-16LE ASCII
["61","ff","c3a9"]
