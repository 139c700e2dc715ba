--TEST--
The order of detection is fixed when the request starts, until mb_detect_order sets it
--FILE--
<?php
function show() { echo implode(',', mb_detect_order()), "\n"; }
show();
ini_set('mbstring.language', 'ru');
show();
ini_restore('mbstring.language');
show();
ini_set('mbstring.detect_order', 'UTF-8');
show();
ini_restore('mbstring.detect_order');
show();
mb_language("ru"); mb_detect_order("auto"); show();
--EXPECT--
ASCII,UTF-8
ASCII,UTF-8
ASCII,UTF-8
ASCII,UTF-8
ASCII,UTF-8
ASCII,UTF-8,KOI8-R,Windows-1251,CP866
