<?php
// Particles that repel their neighbours in a grid of cells: short-lived vectors, and keys below zero.

require __DIR__ . '/../harness.php';

const CELL = 20;

final class Vector
{
    public function __construct(public float $x, public float $y) {}
    public function plus(Vector $other): Vector { return new Vector($this->x + $other->x, $this->y + $other->y); }
    public function minus(Vector $other): Vector { return new Vector($this->x - $other->x, $this->y - $other->y); }
    public function times(float $factor): Vector { return new Vector($this->x * $factor, $this->y * $factor); }
    public function length(): float { return sqrt($this->x ** 2 + $this->y ** 2); }
}

class Particle
{
    public function __construct(public Vector $place, public Vector $speed) {}
    public function column(): int { return (int) floor($this->place->x / CELL); }
    public function row(): int { return (int) floor($this->place->y / CELL); }
}

function force_on(Particle $particle, array $cells): Vector
{
    [$force, $column, $row] = [new Vector(0, 0), $particle->column(), $particle->row()];
    for ($x = $column - 1; $x <= $column + 1; $x++) {
        for ($y = $row - 1; $y <= $row + 1; $y++) {
            foreach ($cells[$x][$y] ?? [] as $other) {
                $offset = $particle->place->minus($other->place);
                $distance = $offset->length();
                if ($distance < CELL && $distance > 0) {
                    $force = $force->plus($offset->times(1 / ($distance * $distance + 1)));
                }
            }
        }
    }
    return $force;
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(fn () => new Particle(
        new Vector($r->below(400 * $scale), $r->below(400)),
        new Vector($r->below(9) - 4, $r->below(9) - 4),
    ), range(1, 1200 * $scale)),
    function (array $particles) {
        for ($step = 0; $step < 12; $step++) {
            $cells = [];
            foreach ($particles as $particle) {
                $cells[$particle->column()][$particle->row()][] = $particle;
            }
            foreach ($particles as $particle) {
                $particle->speed = $particle->speed->plus(force_on($particle, $cells))->times(.98);
            }
            foreach ($particles as $particle) {
                $particle->place = $particle->place->plus($particle->speed);
            }
        }
        return (string) round($particles[0]->place->x, 4);
    },
);
