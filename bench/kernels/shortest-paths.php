<?php
// Routes across a weighted grid with Dijkstra's algorithm and floods it breadth first: SPL queues, tuples.

require __DIR__ . '/../harness.php';

const SIDE = 110;
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

function dijkstra(array $edges, int $source): array
{
    $distance = [$source => 0];
    $queue = new SplPriorityQueue();
    $queue->insert([$source, 0], 0);
    while (!$queue->isEmpty()) {
        [$node, $reached] = $queue->extract();
        if ($reached > $distance[$node]) {
            continue;
        }
        foreach ($edges[$node] as $next => $weight) {
            if ($reached + $weight < ($distance[$next] ?? INF)) {
                $distance[$next] = $reached + $weight;
                $queue->insert([$next, $distance[$next]], -$distance[$next]);
            }
        }
    }
    return $distance;
}

function flood(array $heights, int $level): int
{
    $seen = ['0,0' => true];
    $queue = new SplQueue();
    $queue->enqueue([0, 0]);
    while (count($queue) > 0) {
        [$x, $y] = $queue->dequeue();
        foreach (STEPS as [$dx, $dy]) {
            $key = ($x + $dx) . ',' . ($y + $dy);
            if (!isset($seen[$key]) && ($heights[$y + $dy][$x + $dx] ?? $level) < $level) {
                $seen[$key] = true;
                $queue[] = [$x + $dx, $y + $dy];
            }
        }
    }
    return count($seen);
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(
        fn () => array_map(fn () => 1 + $r->below(9), range(1, SIDE)),
        range(1, SIDE * $scale),
    ),
    function (array $heights) {
        $edges = [];
        foreach ($heights as $y => $row) {
            foreach ($row as $x => $height) {
                foreach (STEPS as [$dx, $dy]) {
                    if (isset($heights[$y + $dy][$x + $dx])) {
                        $edges[$y * SIDE + $x][($y + $dy) * SIDE + $x + $dx] = 1 + abs($heights[$y + $dy][$x + $dx] - $height);
                    }
                }
            }
        }
        return implode(' ', [max(dijkstra($edges, 0)), array_sum(dijkstra($edges, SIDE * 7)), flood($heights, 9), flood($heights, 10)]);
    },
);
