<?php
// Draws a strand of DNA from weighted letters, and complements it backwards: strings built byte by byte.

require __DIR__ . '/../harness.php';

const WEIGHTS = ['a' => .27, 'c' => .12, 'g' => .12, 't' => .27, 'B' => .02, 'D' => .02, 'H' => .02, 'K' => .02,
    'M' => .02, 'N' => .02, 'R' => .02, 'S' => .02, 'V' => .02, 'W' => .02, 'Y' => .02];

function draw($limit)
{
    static $last = 42;
    return $limit * ($last = ($last * 3877 + 29573) % 139968) / 139968;
}

function pick($bounds)
{
    $drawn = draw(1.0);
    foreach ($bounds as $letter => $bound) {
        if ($drawn < $bound) {
            break;
        }
    }
    return $letter;
}

bench(
    fn (BenchRandom $r, int $scale) => 4000 * $scale + $r->below(10),
    function (int $lines) {
        [$bounds, $sum, $strand, $reversed] = [[], 0, '', ''];
        foreach (WEIGHTS as $letter => $weight) {
            $bounds[$letter] = $sum += $weight;
        }
        while ($lines--) {
            for ($line = '', $column = 0; $column < 60; $column++) {
                $line .= pick($bounds);
            }
            $strand .= $line . "\n";
        }
        $partners = ['a' => 't', 't' => 'a', 'c' => 'g', 'g' => 'c'];
        for ($i = strlen($strand) - 1; $i >= 0; $i--) {
            $reversed .= $partners[$strand[$i]] ?? $strand[$i];
        }
        return $reversed;
    },
);
