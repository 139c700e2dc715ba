<?php
// Draws the Mandelbrot set in the terminal, then times the same work as the JIT warms up.
// Compare: scripts/run -d kiln.jit=off examples/mandelbrot.php

final class Complex
{
    public function __construct(public readonly float $re, public readonly float $im)
    {
    }

    public function squaredPlus(Complex $c): Complex
    {
        return new Complex($this->re * $this->re - $this->im * $this->im + $c->re, 2 * $this->re * $this->im + $c->im);
    }

    public function hasEscaped(): bool
    {
        return $this->re * $this->re + $this->im * $this->im > 4;
    }
}

function turnsToEscape(Complex $c, int $limit): int
{
    for ($z = $c, $turns = 0; $turns < $limit && !$z->hasEscaped(); $turns++) {
        $z = $z->squaredPlus($c);
    }
    return $turns;
}

function draw(int $columns, int $rows, int $limit): string
{
    $shades = ' .,:;-=+*%#';
    $picture = '';
    for ($row = 0; $row < $rows; $row++) {
        for ($column = 0; $column < $columns; $column++) {
            $turns = turnsToEscape(new Complex(3.0 * $column / $columns - 2.2, 2.4 * $row / ($rows - 1) - 1.2), $limit);
            $picture .= $turns === $limit ? '@' : $shades[min(intdiv($turns, 2), strlen($shades) - 1)];
        }
        $picture .= "\n";
    }
    return $picture;
}

for ($round = 1; $round <= 4; $round++) {
    $start = hrtime(true);
    $picture = draw(78, 31, 5000);
    $milliseconds = (hrtime(true) - $start) / 1e6;
    echo $round === 1 ? $picture : '';
    printf("round %d: %6.1f ms\n", $round, $milliseconds);
}
