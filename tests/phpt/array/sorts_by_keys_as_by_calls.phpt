--TEST--
A sort that skips its callback gives the order, the diagnostics and the effects of one that calls it
--FILE--
<?php
class Item {
    function __construct(public $n, public $s, private $hidden) {}
    function hidden() { return $this->hidden; }
    function whole(): int { return $this->n; }
    static function inside() { return fn (Item $a, Item $b) => $a->hidden <=> $b->hidden; }
}
class Counting extends Item { function hidden() { $GLOBALS['effects']++; return 1; } }
$weights = [3, 1, 2, 2, 0, 9, 4];
$direction = -1;
$callbacks = [
    'arrays' => [
        fn ($a, $b) => $a['n'] <=> $b['n'],
        fn ($a, $b) => $b['n'] <=> $a['n'] ?: $a['s'] <=> $b['s'],
        fn (array $a, array $b): int => [$a['s'], $b['n']] <=> [$b['s'], $a['n']],
        fn ($a, $b) => $a['n'] - $b['n'],
        fn ($a, $b) => $direction * strcmp($a['s'], $b['s']),
        fn ($a, $b) => strlen($a['s']) <=> strlen($b['s']) ?: count($a) - count($b),
        fn ($a, $b) => $weights[$a['n']] <=> $weights[$b['n']],
        function ($a, $b) { if ($a['n'] === $b['n']) return 0; return $a['n'] < $b['n'] ? -1 : 1; },
        function ($a, $b) { $order = $a['n'] <=> $b['n']; return $order !== 0 ? -$order : strcmp($a['s'], $b['s']); },
        function ($a, $b) use (&$effects) { $effects = $a['n']; return $a['n'] <=> $b['n']; },
        function ($a, $b) { $unused = $a['missing']; return $a['n'] <=> $b['n']; },
        fn ($a, $b) => $a['n'] < $b['n'] ? -1 : 1,
        fn ($a, $b) => $a['n'] > $b['n'] ? 1 : 0,
        fn ($a, $b) => $a['n'] > $b['n'],
        fn ($a, $b) => $a['n'] <=> $b['s'],
        fn ($a, $b) => $a['n'] <=> $a['n'],
        fn ($a, $b): string => $a['n'] <=> $b['n'],
    ],
    'objects' => [
        fn ($a, $b) => $a->n <=> $b->n,
        fn ($a, $b) => $a->hidden() <=> $b->hidden() ?: strcmp($b->s, $a->s),
        fn ($a, $b) => $a->whole() <=> $b->whole(),
        fn ($a, $b) => $a->hidden <=> $b->hidden,
        fn (Counting $a, $b) => $a->n <=> $b->n,
        Item::inside(),
    ],
    'numbers' => [fn ($a, $b) => $b <=> $a, fn (int $a, int $b) => $a <=> $b, fn (float $a, float $b) => $a - $b],
];
$numbers = [fn ($i) => $i * 5 % 7, fn ($i) => $i * 5 % 7 / 2, fn ($i) => $i % 2 ? 1 : 1.0, fn ($i) => $i == 9 ? NAN : $i % 4,
    fn ($i) => [PHP_INT_MAX, PHP_INT_MIN, 0][$i % 3], fn ($i) => $i == 20 ? null : $i % 3];
$texts = [fn ($i) => str_repeat('ba'[$i % 2], $i % 11), fn ($i) => ['10', '9', '1e1', 'x'][$i % 4]];
set_error_handler(function () use (&$effects) { $effects++; });
foreach ($callbacks as $kind => $list) {
    foreach ($list as $number => $callback) {
        $outcomes = [];
        foreach ($numbers as $variant => $n) {
            foreach ($texts as $s) {
                $items = array_map(fn ($i) => match ($kind) {
                    'arrays' => ['n' => $n($i), 's' => $s($i)],
                    'objects' => new ($variant == 2 && $i == 7 ? 'Counting' : 'Item')($n($i), $s($i), $i % 5),
                    'numbers' => $n($i),
                }, range(0, 40));
                unset($items[3]);
                $effects = 0;
                try { uasort($items, $callback); } catch (Error $error) { $effects = get_class($error); }
                $outcomes[] = [array_keys($items), $effects];
            }
        }
        echo "$kind $number ", crc32(serialize($outcomes)), "\n";
    }
}
$keyed = array_flip(range(30, 1));
uksort($keyed, fn ($a, $b) => $a - $b);
echo implode(' ', array_keys($keyed)), "\n";
--EXPECT--
arrays 0 1215641529
arrays 1 1647986467
arrays 2 2464937786
arrays 3 4248496203
arrays 4 2480500634
arrays 5 1391650770
arrays 6 377537878
arrays 7 2177434812
arrays 8 1622573744
arrays 9 1076345272
arrays 10 2788091607
arrays 11 2028141111
arrays 12 3929344197
arrays 13 3707850494
arrays 14 3360616555
arrays 15 1247123436
arrays 16 1215641529
objects 0 1215641529
objects 1 1149331893
objects 2 4162110305
objects 3 1136286167
objects 4 2287096079
objects 5 1318476416
numbers 0 345996898
numbers 1 4162110305
numbers 2 1578689195
1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30
