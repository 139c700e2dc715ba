--TEST--
Base64 knows each digit and each other byte wherever in a vector it falls
--FILE--
<?php
$alphabet = implode([...range('A', 'Z'), ...range('a', 'z'), ...range(0, 9), '+', '/']);
$accepted = $refused = 0;
// The short text is for narrower vectors than the processor's widest.
foreach ([48, 160] as $length) {
    for ($at = 0; $at < $length - 4; $at++) {
        for ($byte = 0; $byte < 256; $byte++) {
            $text = substr_replace(str_repeat('q', $length), chr($byte), $at, 1);
            $bytes = base64_decode($text, true);
            $bytes === false ? $refused++ : $accepted++;
            $isRight = match (true) {
                str_contains($alphabet, chr($byte)) => base64_encode($bytes) === $text
                    && $bytes === implode(array_map(base64_decode(...), str_split($text, 4))),
                str_contains(" \t\r\n", chr($byte)) => $bytes === base64_decode(str_repeat('q', $length - 1)),
                default => $bytes === false,
            };
            if (!$isRight) echo "wrong for byte $byte at $at of $length\n";
        }
    }
}
echo "$accepted accepted, $refused refused\n";
--EXPECT--
13600 accepted, 37600 refused
