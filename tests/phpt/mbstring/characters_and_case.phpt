--TEST--
Lengths, positions, widths and case beyond ASCII
--FILE--
<?php
$text = 'Straße ΟΔΟΣ 漢字';
echo mb_strlen($text), ' ', mb_strwidth($text), ' ', mb_substr($text, -5, 4), ' ', mb_stripos($text, 'οδ'), "\n";
echo mb_strtoupper($text), ' ', mb_strtolower($text), ' ', mb_convert_case("l'été ǆ", MB_CASE_TITLE), "\n";
echo mb_strimwidth($text, 7, 8, '…'), ' ', mb_str_pad('é', 4, '·', STR_PAD_BOTH), ' ', mb_trim("\u{3000}a "), "\n";
echo implode('|', mb_split('\s+', $text)), ' ', mb_ereg_replace('(.)ß', '\1ss', $text), "\n";
--EXPECT--
14 16 ΟΣ 漢 7
STRASSE ΟΔΟΣ 漢字 straße οδος 漢字 L'été ǅ
ΟΔΟΣ 漢… ·é·· a
Straße|ΟΔΟΣ|漢字 Strasse ΟΔΟΣ 漢字
