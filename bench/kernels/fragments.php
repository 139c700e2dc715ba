<?php
// Counts the fragments of several lengths in a strand of DNA: many short strings as keys.

require __DIR__ . '/../harness.php';

function frequencies(string $strand, int $length): array
{
    $counts = [];
    for ($i = 0, $end = strlen($strand) - $length + 1; $i < $end; $i++) {
        $fragment = substr($strand, $i, $length);
        if (isset($counts[$fragment])) {
            $counts[$fragment]++;
        } else {
            $counts[$fragment] = 1;
        }
    }
    arsort($counts);
    return $counts;
}

bench(
    fn (BenchRandom $r, int $scale) => implode(array_map(fn () => 'acgt'[$r->below(4)], range(1, 150000 * $scale))),
    function (string $strand) {
        $report = '';
        foreach ([1, 2, 3, 4, 6, 8] as $length) {
            $counts = frequencies($strand, $length);
            $report .= key($counts) . current($counts) . count($counts);
        }
        return $report;
    },
);
