<?php
// A knapsack and the lengths of Collatz sequences, by recursion with tables: composed and sparse keys.

require __DIR__ . '/../harness.php';

function best_load(array $items, int $next, int $room, array &$known): int
{
    if ($next == count($items) || $room == 0) {
        return 0;
    }
    $key = "$next:$room";
    if (isset($known[$key])) {
        return $known[$key];
    }
    $best = best_load($items, $next + 1, $room, $known);
    [$weight, $value] = $items[$next];
    if ($weight <= $room) {
        $best = max($best, $value + best_load($items, $next + 1, $room - $weight, $known));
    }
    return $known[$key] = $best;
}

function collatz($n, &$known)
{
    return $known[$n] ??= 1 + collatz($n % 2 ? 3 * $n + 1 : $n / 2, $known);
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(fn () => [1 + $r->below(60), $r->below(100)], range(1, 70 * $scale)),
    function (array $items) {
        [$lengths, $loads, $longest] = [[1 => 1], [], 0];
        for ($n = 1; $n < 570 * count($items); $n++) {
            $longest = max($longest, collatz($n, $lengths));
        }
        return best_load($items, 0, 900, $loads) . " $longest";
    },
);
