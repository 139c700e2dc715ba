--TEST--
Merging and selecting give PHP's keys and order for every pair of layouts
--FILE--
<?php
$shared = 1;
$gapped = [5 => 'a', 'x' => 'b', 6 => 'c', 'y' => null];
unset($gapped[6]);
$moved = ['p' => 1, 'x' => 2];
next($moved);
$arrays = [[], [1, 0, 2], [3, 3, 0], ['x' => 1, 'y' => 0], ['y' => &$shared, 'z' => 2], $gapped, $moved, range(0, 99)];
$operations = [
    'union' => fn ($a, $b) => $a + $b,
    'merge' => 'array_merge',
    'merge_recursive' => 'array_merge_recursive',
    'replace' => 'array_replace',
    'diff' => 'array_diff',
    'diff_key' => 'array_diff_key',
    'intersect_key' => 'array_intersect_key',
    'filter' => fn ($a, $b) => array_filter($a, fn ($value) => in_array($value, $b, true)),
    'unique' => fn ($a, $b) => array_unique([...$a, ...$b]),
];
foreach ($operations as $name => $operation) {
    $results = [];
    foreach ($arrays as $a) {
        foreach ($arrays as $b) {
            $result = $operation($a, $b);
            $result[] = 'next';
            $results[] = json_encode($result);
        }
    }
    echo $name, ' ', md5(implode($results)), "\n";
}
--EXPECT--
union f6ba7a4e8ab71bcf4b0cbfbb880c3875
merge 3de24d7d8bd99d8ff8e7032a13d9537a
merge_recursive 4aac1554944ac999b514e08e4879e935
replace ceac9d42d16fbc730f56fc895d3ee3a5
diff a0fdfb17a52a9f3fa709a7cadc062632
diff_key d17a8e7de75e39811035f25a3aee9e6f
intersect_key b038a47f2412ddeeb341075b8bcaa7f4
filter a37638d14e102e225acb9d93017cdd2d
unique fc603458bb269e440465bed88ce7bdfc
