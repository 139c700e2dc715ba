--TEST--
CRC-32 agrees with the bitwise definition at every length
--FILE--
<?php
$text = '';
$state = 0xFFFFFFFF;
$wrong = [];
for ($length = 0; $length < 300; $length++) {
    if (crc32($text) !== ($state ^ 0xFFFFFFFF)) {
        $wrong[] = $length;
    }
    $byte = $length * 151 % 256;
    $text .= chr($byte);
    for ($state ^= $byte, $bit = 0; $bit < 8; $bit++) {
        $state = $state >> 1 ^ ($state & 1) * 0xEDB88320;
    }
}
echo json_encode($wrong), ' ', hash('crc32b', $text), "\n";
?>
--EXPECT--
[] 3f6f20e3
