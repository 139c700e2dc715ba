--TEST--
Anchored patterns that are judged by their first byte still match every case
--FILE--
<?php
foreach (['/^k/iu', '/^[ab]/', '/\Gb/', '/^(?:a|)$/', '/(?=a)b?a/', '/^é/iu'] as $pattern) {
    foreach (['', 'a', 'b', 'K', "\u{212A}", 'É'] as $subject) echo preg_match($pattern, $subject);
    echo ' ', preg_match($pattern, 'ab', offset: 1), "\n";
}
--EXPECT--
000110 0
011000 0
001000 1
110000 0
010000 0
000001 0
