<?php
// Searches a game of four in a row with alpha-beta pruning: cloned boards, and reads past their edges.

require __DIR__ . '/../harness.php';

class Board
{
    private array $rows;
    private int $player = 1;

    public function __construct() { $this->rows = array_fill(0, 6, array_fill(0, 7, 0)); }

    public function moves(): array
    {
        return array_values(array_filter(range(0, 6), fn ($column) => $this->rows[5][$column] === 0));
    }

    public function after(int $column): static
    {
        $board = clone $this;
        for ($row = 0; $board->rows[$row][$column];) {
            $row++;
        }
        $board->rows[$row][$column] = $this->player;
        $board->player = -$this->player;
        return $board;
    }

    public function score(): int
    {
        $score = 0;
        foreach ([[0, 1], [1, 0], [1, 1], [1, -1]] as [$dy, $dx]) {
            for ($y = 0; $y < 3; $y++) {
                for ($x = 0; $x < 7; $x++) {
                    for ($lead = $k = 0; $k < 4; $k++) {
                        $lead += $this->rows[$y + $k * $dy][$x + $k * $dx] ?? 0;
                    }
                    $score += $lead * abs($lead);
                }
            }
        }
        return $score * $this->player;
    }
}

function search(Board $board, int $depth, $least, $most)
{
    if (!$depth) {
        return $board->score();
    }
    foreach ($board->moves() as $column) {
        $least = max($least, -search($board->after($column), $depth - 1, -$most, -$least));
        if ($least >= $most) {
            break;
        }
    }
    return $least;
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(fn () => $r->below(7), range(1, $scale)),
    fn (array $openings) => implode(' ', array_map(fn ($move) => search((new Board())->after($move), 5, -INF, INF), $openings)),
);
