--TEST--
zend.multibyte converts scripts to the internal encoding
--INI--
zend.multibyte=1
internal_encoding=SJIS
--FILE--
<?php
declare(encoding='UTF-8');
$name = '表';
echo bin2hex("$name ソ\n" . <<<TEXT
    能
    TEXT);
--EXPECT--
955c20835c0a945c
