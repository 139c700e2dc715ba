--TEST--
Offsets from the end of a string, and writes at and beyond its end
--FILE--
<?php
function read($text, $offset) { return [$text[$offset] ?? '?', isset($text[$offset]), $text[$offset]]; }
function written($text, $offset, $byte) {
    $copy = $text;
    $text[$offset] = $byte;
    return "$copy>$text " . (int) mb_check_encoding($text) . ' ' . count([$text => 1, $copy => 2]);
}
function either($a, $b) { return (int) ($a xor $b); }
set_error_handler(function ($level, $message) { echo "$message\n"; });
foreach ([-1, -3, 0, 2, -4, 3, -2, PHP_INT_MIN, PHP_INT_MAX] as $offset) echo json_encode(read('abc', $offset)), "\n";
foreach ([[2, 'c'], [2, 7], [0, 'z'], [4, 'e'], [2, "\xFF"], [2, 'cd'], [-1, 'y'], [-3, 'x'], [2, 12]] as [$offset, $byte])
    echo addcslashes(written(strtolower('AB'), $offset, $byte), "\x80..\xFF"), "\n";
for ($text = '', $i = 0; $i < 40; $i++) $text[$i] = $i % 10;
echo $text, "\n";
foreach ([[true, true], [true, false], [false, false], [2, true], [0, 4], [256, 1], ['0', 1]] as [$a, $b]) echo either($a, $b);
echo "\n";
?>
--EXPECT--
["c",true,"c"]
["a",true,"a"]
["a",true,"a"]
["c",true,"c"]
Uninitialized string offset -4
["?",false,""]
Uninitialized string offset 3
["?",false,""]
["b",true,"b"]
Uninitialized string offset -9223372036854775808
["?",false,""]
Uninitialized string offset 9223372036854775807
["?",false,""]
ab>abc 1 2
ab>ab7 1 2
ab>zb 1 2
ab>ab  e 1 2
ab>ab\377 0 2
Only the first byte will be assigned to the string offset
ab>abc 1 2
ab>ay 1 2
Illegal string offset -3
ab>ab 1 1
Only the first byte will be assigned to the string offset
ab>ab1 1 2
0123456789012345678901234567890123456789
0100101
