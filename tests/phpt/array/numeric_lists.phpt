--TEST--
Sums, extremes, remainders, short sorts and shared keys agree with their general rules
--FILE--
<?php
mt_srand(5);
$pool = [0, -0.0, 0.0, 1, -3, 2.5, PHP_INT_MAX, PHP_INT_MIN, NAN, INF, '4', null];
$results = [];
for ($i = 0; $i < 4000; $i++) {
    $from = $i % 3 ? array_values(array_filter($pool, $i % 3 == 1 ? 'is_int' : 'is_float')) : $pool;
    for ($list = [], $n = mt_rand(1, 5); $n--;) {
        $list[] = $from[array_rand($from)];
    }
    $results['lists'][] = @[array_sum($list), min($list), max($list), array_map(fn ($a, $b) => [$a, $b], $list, array_reverse($list))];
    $divisor = mt_rand(1, 1 << 30) / 7 * 2 ** mt_rand(-1060, 900);
    $multiple = $divisor * mt_rand(1, 1 << mt_rand(1, 56));
    $results['fmod'][] = [fmod($multiple, $divisor), fmod(-$multiple * (1 - 2 ** -53), $divisor), fmod($multiple * 1.3, -$divisor)];
    $words = array_map(fn () => ['b', 'a', 'ab', 'B2', 'b10', 'b9', 'abcdefgh', 'abcdefgi'][mt_rand(0, 7)], $list);
    foreach (['asort', 'arsort', 'natsort', 'natcasesort'] as $sort) {
        $copy = $words;
        $sort($copy);
        $results['sorts'][] = $copy;
    }
    $keys = array_keys(range(1, 40 + 7 * mt_rand(0, 1)));
    $results['keys'][] = [key($keys), next($keys), array_pop($keys), $keys[3]++];
    $results['mb_substr'][] = mb_substr("abc\xc3\xa9de\xfffg", mt_rand(0, 11), mt_rand(0, 4), 'UTF-8');
}
foreach ($results as $name => $result) {
    echo $name, ' ', md5(serialize($result)), "\n";
}
echo json_encode(array_column([['a' => 1, 'b' => 2], ['b' => 3, 'a' => 4], ['b' => 5, 'a' => 6], ['b' => 7], [8]], 'b', 'a')), "\n";
$text = str_repeat("aé€😀", 60);
for ($valid = $at = 0; $at < strlen($text); $at++) {
    foreach (["\x80", "\xc0", "\xe0", "\xed", "\xf4", "\xa0", 'a'] as $byte) {
        $valid += mb_check_encoding(substr_replace($text, $byte, $at, 1), 'UTF-8');
    }
}
var_dump($valid);
--EXPECT--
lists e727c1bf653f7290cbad2d36a8cf38bf
fmod 83aeae960b69626d278d64221ba62945
sorts a926f413462ef8428f09241630c00ee6
keys b5de5a35a906f9627c9537c063640662
mb_substr 994ca0858ade2affbd3636caff199b85
{"1":2,"4":3,"6":5,"7":7}
int(780)
