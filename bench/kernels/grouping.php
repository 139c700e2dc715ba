<?php
// Groups, extends and sorts rows as a report would: nested records, foreach by reference, usort.

require __DIR__ . '/../harness.php';

function by_user(array $rows): array
{
    $users = [];
    foreach ($rows as $row) {
        $name = $row['user'];
        if (!isset($users[$name])) {
            $users[$name] = ['user' => $name, 'orders' => 0, 'sum' => 0, 'shelves' => [], 'dearest' => 0];
        }
        $users[$name]['orders']++;
        $users[$name]['sum'] += $row['quantity'] * $row['price'];
        $users[$name]['shelves'][$row['shelf']] = true;
        $users[$name]['dearest'] = max($users[$name]['dearest'], $row['price']);
    }
    return $users;
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(fn ($id) => [
        'id' => $id,
        'user' => 'u' . $r->below(800),
        'shelf' => $r->pick(['a', 'b', 'c', 'd', 'e']),
        'quantity' => 1 + $r->below(9),
        'price' => $r->below(9999) / 100,
        'day' => $r->below(30),
    ], range(1, 30000 * $scale)),
    function (array $rows) {
        $users = by_user($rows);
        foreach ($rows as &$row) {
            $row['total'] = $row['quantity'] * $row['price'];
            $row['share'] = $row['total'] / max(1, $users[$row['user']]['sum']);
        }
        unset($row);
        usort($rows, fn ($a, $b) => [$a['day'], $b['total']] <=> [$b['day'], $a['total']]);
        uasort($users, fn ($a, $b) => $b['sum'] <=> $a['sum']);
        $report = '';
        foreach ($users as $user) {
            $shelves = implode(',', array_keys($user['shelves']));
            $report .= sprintf("%s %d %.2f %s\n", $user['user'], $user['orders'], $user['sum'], $shelves);
        }
        return $report . $rows[77]['id'];
    },
);
