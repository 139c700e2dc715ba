--TEST--
Patterns that are one class of characters match as they do in PCRE2
--FILE--
<?php
function pick(array $choices)
{
    return $choices[mt_rand(0, count($choices) - 1)];
}
mt_srand(1);
$differences = $matches = 0;
for ($i = 0; $i < 400; $i++) {
    $class = pick(['\s', '\S', '\d', '\w', '\W', '\h', '[a-c]', '[^a\n]', '[]a]', '[^]]', '[\]\s]', '[k[]', '[\x00-\x20]', '[ä]', '[[:alpha:]]', '[a]]']);
    $repeated = $class . pick(['', '+', '+', '*', '+?', '++']);
    $body = pick(['', '', '^']) . pick([$repeated, "($repeated)"]) . pick(['', '', '$']);
    $flags = pick(['', '', 'i', 'u', 'iu', 'D', 'A', 'm', 'U', 'n', 'x']);
    for ($j = 0; $j < 12; $j++) {
        for ($subject = '', $left = mt_rand(0, 6); $left > 0; $left--) {
            $subject .= pick(['a', 'abcB', 'K', "\u{212A}", ' ', "\n", '12', ']', '[', "\0", 'ä', "\u{A0}", '-----']);
        }
        $offset = pick([0, 0, mt_rand(0, strlen($subject))]);
        /* The comment changes nothing but the shape of the pattern. */
        [$own, $general] = array_map(fn ($pattern) => [
            preg_match($pattern, $subject, $found, PREG_OFFSET_CAPTURE, $offset), $found,
            preg_replace($pattern, '<$0$1>', $subject),
            preg_split($pattern, $subject, -1, PREG_SPLIT_DELIM_CAPTURE),
        ], ["/$body/$flags", "/(?#)$body/$flags"]);
        $matches += $own[0];
        if ($own !== $general && !$differences++) {
            echo "/$body/$flags ", json_encode($subject), "\n";
        }
    }
}
echo "$matches matches, $differences differences\n";
--EXPECT--
1665 matches, 0 differences
