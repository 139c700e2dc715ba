--TEST--
str_replace and strtr with few, many and overlapping matches
--FILE--
<?php
echo str_replace('ab', 'X', str_repeat('ab-', 70), $count), " $count\n";
echo str_replace(['a', 'b'], ['b'], 'aabbc'), ' ', str_ireplace('LL', '', 'Hello'), "\n";
echo json_encode(str_replace(1, 'one', ['k' => 11, 5 => 'x1'])), "\n";
echo strtr('hi all, hello', ['h' => '-', 'hi' => 'ho', 'hello' => 'hi']), "\n";
echo strtr('a1 a10 a11', array_combine(array_map(fn($i) => "a$i", range(0, 10)), range('A', 'K'))), "\n";
echo strtr('a/b', '/', '\\'), ' ', strtr('abc', 'abx', 'ba'), ' ', strtr('12', [1 => 2, 2 => 1]), "\n";
--EXPECT--
X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X-X- 70
c Heo
{"k":"oneone","5":"xone"}
ho all, hi
B K B1
a\b bac 21
