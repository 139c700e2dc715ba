--TEST--
auto_detect_line_endings
--FILE--
<?php
ini_set('auto_detect_line_endings', '1');
echo json_encode([file('data:,a%0Db%0D', FILE_IGNORE_NEW_LINES), fgets(fopen('data:,a%0Db', 'r')), fgets(fopen('data:,a%0D%0Ab', 'r'))]);
--EXPECTF--
Deprecated: auto_detect_line_endings is deprecated in %s on line 2
[["a","b"],"a\r","a\r\n"]
