<?php
// Gaussian elimination through a matrix class, and relaxation of a grid: nested lists of floats.

require __DIR__ . '/../harness.php';

const SIZE = 110;

class Matrix
{
    public function __construct(private array $rows) {}
    public function size(): int { return count($this->rows); }
    public function get(int $row, int $column): float { return $this->rows[$row][$column]; }
    public function set(int $row, int $column, float $value): void { $this->rows[$row][$column] = $value; }
    public function swap(int $a, int $b): void { [$this->rows[$a], $this->rows[$b]] = [$this->rows[$b], $this->rows[$a]]; }
}

function eliminate(Matrix $m): float
{
    for ($k = 0; $k < $m->size(); $k++) {
        for ($pivot = $i = $k; $i < $m->size(); $i++) {
            if (abs($m->get($i, $k)) > abs($m->get($pivot, $k))) {
                $pivot = $i;
            }
        }
        $m->swap($pivot, $k);
        for ($i = $k + 1; $i < $m->size(); $i++) {
            $factor = $m->get($i, $k) / $m->get($k, $k);
            for ($j = $k; $j < $m->size(); $j++) {
                $m->set($i, $j, $m->get($i, $j) - $factor * $m->get($k, $j));
            }
        }
    }
    return $m->get(SIZE - 1, SIZE - 1);
}

function relax($grid)
{
    for ($sweep = 0; $sweep < 30; $sweep++) {
        for ($i = 1; $i < SIZE - 1; $i++) {
            for ($j = 1; $j < SIZE - 1; $j++) {
                $around = $grid[$i - 1][$j] + $grid[$i + 1][$j] + $grid[$i][$j - 1] + $grid[$i][$j + 1];
                $grid[$i][$j] = .3 * $around - .25 * $grid[$i][$j];
            }
        }
    }
    return $grid[5][5];
}

bench(
    fn (BenchRandom $r, int $scale) => array_chunk(array_chunk(
        array_map(fn () => $r->below(1000) + .5, range(1, SIZE * SIZE * $scale)),
        SIZE,
    ), SIZE),
    fn (array $all) => implode(' ', array_map(fn ($rows) => round(eliminate(new Matrix($rows)) + relax($rows), 2), $all)),
);
