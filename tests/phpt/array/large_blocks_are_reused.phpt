--TEST--
Large blocks keep their contents as they grow and are reused, and do not count once freed
--FILE--
<?php
mt_srand(3);
$before = memory_get_usage();
$kept = [];
$intact = true;
for ($i = 0; $i < 400; $i++) {
    $slot = mt_rand(0, 9);
    [$byte, $text] = $kept[$slot] ?? ['', ''];
    $intact = $intact && strspn($text, $byte) === strlen($text);
    $byte = chr(65 + $i % 26);
    $text = str_repeat($byte, mt_rand(2000, 4096 << mt_rand(0, 7)));
    for ($pieces = mt_rand(0, 4); $pieces--;) {
        $text .= str_repeat($byte, mt_rand(1, strlen($text)));
    }
    $kept[$slot] = [$byte, $text];
}
unset($kept, $text);
var_dump($intact, memory_get_usage() - $before < 200_000);
--EXPECT--
bool(true)
bool(true)
