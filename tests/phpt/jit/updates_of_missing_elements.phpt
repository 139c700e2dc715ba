--TEST--
Updates and nested unsets of elements that are only sometimes there
--FILE--
<?php
$warnings = 0;
set_error_handler(function () use (&$warnings) {
    $warnings++;
});
function tally(array &$grid, array &$names, array $list, int $i): int
{
    $copy = $grid;
    $grid[$i % 7][$i % 31]++;
    $names['n' . $i % 13] .= 'x';
    $list[$i % 5] += $i;
    unset($grid[$i % 11][$i % 3]);
    if ($i % 50 === 0) {
        unset($grid[$i % 7], $names['n' . $i % 13]);
    }
    return count($copy, COUNT_RECURSIVE) + array_sum($list);
}
$grid = $names = [];
$sum = 0;
for ($i = 0; $i < 3000; $i++) {
    $sum += tally($grid, $names, [1, 2, 3], $i);
}
echo $sum, ' ', $warnings, ' ', md5(json_encode([$grid, $names])), "\n";
--EXPECT--
4929153 3383 30a257c549390d24d2c9b6b06cc66a54
