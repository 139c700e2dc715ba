--TEST--
Vector searches agree with a plain loop at every length and position
--FILE--
<?php
function slow_position(string $text, string $needle): int|false {
    for ($i = 0; $i + strlen($needle) <= strlen($text); $i++) {
        if (substr($text, $i, strlen($needle)) === $needle) return $i;
    }
    return false;
}
$checked = 0;
foreach (['<', '<b', '<ab', '<' . str_repeat('a', 20), '<' . str_repeat('a', 40)] as $needle) {
    for ($before = 0; $before < 36; $before++) {
        for ($after = 0; $after < 19; $after += 3, $checked++) {
            $text = str_repeat('a', $before) . $needle . str_repeat('a', $after);
            $found = [strpos($text, $needle), strrpos($text, $needle), stripos($text, strtoupper($needle)),
                strcspn($text, '<>'), strspn($text, 'ax'), strpos(htmlspecialchars($text), '&lt;'),
                strpos(urlencode($text), '%3C')];
            if (array_unique($found) !== [slow_position($text, $needle)] || substr_count($text, '<') !== 1
                || str_contains($text, "$needle!")) {
                echo "wrong for $text\n";
            }
        }
    }
}
echo $checked, "\n";
--EXPECT--
1260
