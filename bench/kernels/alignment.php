<?php
// Edit distance, longest common subsequence and a knapsack: dynamic programming over strings and tables.

require __DIR__ . '/../harness.php';

function editDistance($a, $b)
{
    $previous = range(0, strlen($b));
    for ($i = 1; $i <= strlen($a); $i++) {
        $row = [$i];
        for ($j = 1; $j <= strlen($b); $j++) {
            $row[$j] = min($previous[$j] + 1, $row[$j - 1] + 1, $previous[$j - 1] + ($a[$i - 1] != $b[$j - 1]));
        }
        $previous = $row;
    }
    return end($previous);
}

function commonSubsequence($a, $b)
{
    $table = array_fill(0, strlen($a) + 1, array_fill(0, strlen($b) + 1, 0));
    foreach (str_split($a) as $i => $left) {
        foreach (str_split($b) as $j => $right) {
            $table[$i + 1][$j + 1] = $left === $right ? $table[$i][$j] + 1 : max($table[$i][$j + 1], $table[$i + 1][$j]);
        }
    }
    for ($common = '', $i = strlen($a), $j = strlen($b); $i && $j;) {
        if (substr($a, $i - 1, 1) == substr($b, $j - 1, 1)) {
            $common = $a[--$i] . $common;
            $j--;
        } elseif ($table[$i - 1][$j] >= $table[$i][$j - 1]) {
            $i--;
        } else {
            $j--;
        }
    }
    return $common;
}

function knapsack($weights, $capacity)
{
    $best = [];
    foreach ($weights as $n => $weight) {
        for ($room = $capacity; $room >= $weight; --$room) {
            $best[$room] = max($best[$room] ?? 0, ($best[$room - $weight] ?? 0) + $weight * 1.5 + $n % 7);
        }
    }
    return $best[$capacity];
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(
        fn () => implode(array_map(fn () => $r->pick(['A', 'C', 'G', 'T']), range(1, 330))),
        range(0, 4 * $scale),
    ),
    function (array $strands) {
        $report = '';
        for ($i = 1; $i < count($strands); $i++) {
            $report .= editDistance($strands[$i - 1], $strands[$i]) . commonSubsequence($strands[$i - 1], $strands[$i]);
            $report .= knapsack(array_map('ord', str_split(substr($strands[$i], 0, 60))), 1500);
        }
        return $report;
    },
);
