--TEST--
mb_substr takes the start of a long multibyte text without reading the rest
--FILE--
<?php
foreach (['SJIS', 'EUC-JP', 'GB18030'] as $encoding) {
    $text = str_repeat(mb_convert_encoding('😀😀😀日a本', $encoding, 'UTF-8'), 100000);
    for ($i = 0; $i < 20000; $i++) {
        $parts[$i % 5] = bin2hex(mb_substr($text, $i % 5, 2, $encoding));
    }
    echo implode(' ', $parts), "\n";
}
--EXPECT--
3f3f 3f3f 3f93fa 93fa61 61967b
3f3f 3f3f 3fc6fc c6fc61 61cbdc
9439fc369439fc36 9439fc369439fc36 9439fc36c8d5 c8d561 61b1be
