--TEST--
Runs of ASCII become UTF-16 wherever a wider character interrupts them
--FILE--
<?php
foreach (['UTF-16BE', 'UTF-16LE', 'UCS-2', 'UTF-32LE'] as $encoding) {
    $all = '';
    foreach (['', 'é', '語', '😀', "\xFF"] as $wide) {
        for ($before = 0; $before < 20; $before++) {
            for ($after = 0; $after < 20; $after++) {
                $text = substr('The quick brown fox ', 0, $before) . $wide . substr('jumps over a lazy dog', 0, $after);
                $all .= mb_convert_encoding($text, $encoding, 'UTF-8');
            }
        }
    }
    echo $encoding, ' ', strlen($all), ' ', md5($all), "\n";
}
--EXPECT--
UTF-16BE 80000 4194bc8c1ae3e87ec8c8f4d9b0134d8c
UTF-16LE 80000 71d01ad6b36fb877e3fc9535145ba8d3
UCS-2 79200 7dfcf66ff951eaeb9a7c1c572256466f
UTF-32LE 158400 80cb9266b4a07d3036c51cb4c0e061ff
