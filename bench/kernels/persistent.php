<?php
// Trees and lists that are never changed, only copied along a path: allocation, recursion, yield from.

require __DIR__ . '/../harness.php';

final class Link
{
    public function __construct(public readonly mixed $head, public readonly ?Link $tail) {}
}

function mapped(?Link $list, callable $map): ?Link
{
    return $list ? new Link($map($list->head), mapped($list->tail, $map)) : null;
}

function with_key(?array $tree, int $key): array
{
    if ($tree === null) {
        return [$key, null, null];
    }
    [$middle, $left, $right] = $tree;
    return $key < $middle ? [$middle, with_key($left, $key), $right] : [$middle, $left, with_key($right, $key)];
}

function in_order(?array $tree)
{
    if ($tree) {
        yield from in_order($tree[1]);
        yield $tree[0];
        yield from in_order($tree[2]);
    }
}

function permutations(array $items): array
{
    if (count($items) < 2) {
        return [$items];
    }
    $all = [];
    foreach ($items as $i => $first) {
        $others = $items;
        unset($others[$i]);
        foreach (permutations(array_values($others)) as $rest) {
            $all[] = array_merge([$first], $rest);
        }
    }
    return $all;
}

function summarize(array $keys): string
{
    $tree = $list = null;
    foreach ($keys as $key) {
        $tree = with_key($tree, $key);
    }
    foreach (in_order($tree) as $key) {
        $list = new Link($key, $list);
    }
    for ($step = 0; $step < 10; $step++) {
        $list = mapped($list, fn ($key) => $key + $step);
    }
    return $list->head . ' ' . count(permutations(array_slice($keys, 0, 7)));
}

bench(
    fn (BenchRandom $r, int $scale) => array_chunk(array_map(fn () => $r->below(1000000), range(1, 9000 * $scale)), 9000),
    fn (array $batches) => implode(' ', array_map(summarize(...), $batches)),
);
