<?php
// Spends its time in an inlined method. The tests name the lines that end in a comment.

final class Orbit
{
    public function step(int $x): int
    {
        return ($x * $x + 12345) % 1000003 % ($x + 999983); // step
    }
}

function travel(Orbit $orbit, int $turns): int
{
    $x = 1;
    for ($i = 0; $i < $turns; $i++) {
        $x = $orbit->step($x); // travel
    }
    return $x;
}

function cpu_seconds(): float
{
    $usage = getrusage();
    return $usage['ru_utime.tv_sec'] + $usage['ru_utime.tv_usec'] / 1e6;
}

$orbit = new Orbit();
do {
    $x = travel($orbit, 100000); // main
} while (cpu_seconds() < (float) ($argv[1] ?? 0.4));
echo $x, "\n";
