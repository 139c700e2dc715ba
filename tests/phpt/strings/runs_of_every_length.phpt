--TEST--
strspn and strcspn find the end of a run of any length, for sets of any size
--FILE--
<?php
$checked = 0;
foreach ([1, 2, 10, 16, 17] as $size) {
    $members = substr("\xE9\0abcdefghijklmno", 0, $size);
    for ($length = 0; $length < 280; $length++) {
        $inside = substr(str_repeat($members, $length), 0, $length);
        $outside = str_repeat('-', $length);
        foreach ([0, 1, 70] as $after) {
            $found = [
                strspn($inside . substr(str_pad('-', 70, $members), 0, $after), $members),
                strcspn($outside . substr(str_pad($members[-1], 70, '-'), 0, $after), $members),
                strspn($inside . str_repeat($members, $after), $members, 0, $length),
                strcspn($outside . str_repeat('-', $after), $members, 0, $length),
            ];
            if (array_unique($found) !== [$length]) echo "wrong for $size members, $length and $after bytes\n";
            $checked++;
        }
    }
}
echo $checked, "\n";
--EXPECT--
4200
