<?php
// A minimum spanning forest by union and find, and the ranks of the nodes: tuples and lists of lists.

require __DIR__ . '/../harness.php';

class DisjointSets
{
    private $parents = [];
    private $ranks = [];

    public function find($node)
    {
        if (!isset($this->parents[$node])) {
            $this->parents[$node] = $node;
            $this->ranks[$node] = 0;
        }
        return $this->parents[$node] === $node ? $node : $this->parents[$node] = $this->find($this->parents[$node]);
    }

    public function unite($a, $b)
    {
        [$a, $b] = [$this->find($a), $this->find($b)];
        if ($a === $b) {
            return false;
        }
        if ($this->ranks[$a] < $this->ranks[$b]) {
            [$a, $b] = [$b, $a];
        }
        $this->parents[$b] = $a;
        if ($this->ranks[$a] == $this->ranks[$b]) {
            $this->ranks[$a]++;
        }
        return true;
    }
}

function highest_rank($edges, $size)
{
    $links = array_fill(0, $size, []);
    foreach ($edges as [$from, $to]) {
        $links[$from][] = $to;
    }
    $ranks = array_fill(0, $size, 1 / $size);
    for ($sweep = 0; $sweep < 15; $sweep++) {
        $next = array_fill(0, $size, .15 / $size);
        foreach ($links as $from => $targets) {
            foreach ($targets as $to) {
                $next[$to] += .85 * $ranks[$from] / count($targets);
            }
        }
        $ranks = $next;
    }
    return max($ranks);
}

bench(
    fn (BenchRandom $r, int $scale) => [8000 * $scale, array_map(
        fn () => [$r->below(8000 * $scale), $r->below(8000 * $scale), $r->below(1000)],
        range(1, 30000 * $scale),
    )],
    function (array $graph) {
        [$size, $edges] = $graph;
        usort($edges, fn ($a, $b) => $a[2] - $b[2]);
        [$sets, $total] = [new DisjointSets(), 0];
        foreach ($edges as [$from, $to, $weight]) {
            if ($sets->unite($from, $to)) {
                $total += $weight;
            }
        }
        return "$total " . round(highest_rank($edges, $size), 8);
    },
);
