<?php
// Quicksort, heapsort and merge sort written in PHP: arrays passed by reference, swaps and slices.

require __DIR__ . '/../harness.php';

function quicksort(array &$items, int $low, int $high): void
{
    if ($low >= $high) {
        return;
    }
    $pivot = $items[($low + $high) >> 1];
    for ($i = $low, $j = $high; $i <= $j; $i++, $j--) {
        while ($items[$i] < $pivot) {
            $i++;
        }
        while ($items[$j] > $pivot) {
            $j--;
        }
        if ($i > $j) {
            break;
        }
        [$items[$i], $items[$j]] = [$items[$j], $items[$i]];
    }
    quicksort($items, $low, $j);
    quicksort($items, $i, $high);
}

function swap(&$a, &$b)
{
    $kept = $a;
    $a = $b;
    $b = $kept;
}

function sift(&$heap, $root, $size)
{
    while (($child = 2 * $root + 1) < $size) {
        $child += (int) ($child + 1 < $size && $heap[$child] < $heap[$child + 1]);
        if ($heap[$root] >= $heap[$child]) {
            return;
        }
        swap($heap[$root], $heap[$child]);
        $root = $child;
    }
}

function heapsort($items)
{
    for ($root = intval(count($items) / 2); $root--;) {
        sift($items, $root, count($items));
    }
    for ($size = count($items) - 1; $size > 0; $size--) {
        swap($items[0], $items[$size]);
        sift($items, 0, $size);
    }
    return $items;
}

function mergesort(array $items, callable $compare): array
{
    if (count($items) < 2) {
        return $items;
    }
    $left = mergesort(array_slice($items, 0, count($items) >> 1), $compare);
    $right = mergesort(array_slice($items, count($items) >> 1), $compare);
    for ($merged = [], $i = $j = 0; isset($left[$i], $right[$j]);) {
        $merged[] = $compare($left[$i], $right[$j]) <= 0 ? $left[$i++] : $right[$j++];
    }
    return [...$merged, ...array_slice($left, $i), ...array_slice($right, $j)];
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(fn () => $r->below(1000000), range(1, 15000 * $scale)),
    function (array $numbers) {
        $sorted = $numbers;
        quicksort($sorted, 0, count($sorted) - 1);
        return implode(',', [...$sorted, ...heapsort($numbers), ...mergesort($numbers, fn ($a, $b) => $b <=> $a)]);
    },
);
