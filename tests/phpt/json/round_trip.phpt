--TEST--
Random values survive encoding and decoding
--FILE--
<?php
function random_value(int $depth)
{
    $kind = mt_rand(0, $depth ? 5 : 3);
    if ($kind < 4) {
        return [mt_rand() - mt_rand(), mt_rand() / 7.0, null, random_text()][$kind];
    }
    $array = [];
    for ($i = mt_rand(0, 5); $i > 0; $i--) {
        $array[$kind == 4 ? count($array) : random_text()] = random_value($depth - 1);
    }
    return $array;
}
function random_text(): string
{
    for ($text = '', $i = mt_rand(0, 6); $i > 0; $i--) {
        $text .= ['a', 'plain text of some length', '"', '\\', '/', "\n", "\0", '<', 'é', "\u{2028}", "\u{1F600}", '7'][mt_rand(0, 11)];
    }
    return $text;
}
mt_srand(1);
$all = '';
for ($i = 0; $i < 500; $i++) {
    $value = random_value(4);
    $json = json_encode($value, mt_rand(0, 4095) & ~JSON_NUMERIC_CHECK | JSON_PRESERVE_ZERO_FRACTION);
    if (json_decode($json, true) !== $value) {
        echo "changed: $json\n";
    }
    $all .= $json;
}
echo md5($all), "\n";
?>
--EXPECT--
19d2ef6822cb9a1a2043f3f5335042e4
