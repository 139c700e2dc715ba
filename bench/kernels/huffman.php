<?php
// Huffman coding there and back, with the bits as text: a heap with its own order, and tables by character.

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';

class Branch
{
    public function __construct(
        public int $weight,
        public ?string $letter = null,
        public ?Branch $zero = null,
        public ?Branch $one = null,
    ) {}
}

class Lightest extends SplHeap
{
    protected function compare($a, $b): int { return $b->weight <=> $a->weight; }
}

function grow_tree(string $text): Branch
{
    $counts = [];
    foreach (str_split($text) as $letter) {
        $counts[$letter] = ($counts[$letter] ?? 0) + 1;
    }
    $heap = new Lightest();
    foreach ($counts as $letter => $count) {
        $heap->insert(new Branch($count, (string) $letter));
    }
    while (count($heap) > 1) {
        [$zero, $one] = [$heap->extract(), $heap->extract()];
        $heap->insert(new Branch($zero->weight + $one->weight, null, $zero, $one));
    }
    return $heap->top();
}

function codes(Branch $branch, string $path = ''): array
{
    return $branch->letter !== null
        ? [$branch->letter => $path]
        : codes($branch->zero, $path . '0') + codes($branch->one, $path . '1');
}

bench(
    fn (BenchRandom $r, int $scale) => implode(' ', gen_list(1500 * $scale, fn () => gen_sentence($r))),
    function (string $text) {
        $branch = $root = grow_tree($text);
        [$codes, $bits, $packed, $decoded] = [codes($root), '', '', ''];
        for ($i = 0; $i < strlen($text); $i++) {
            $bits .= $codes[$text[$i]];
        }
        foreach (str_split($bits, 8) as $byte) {
            $packed .= chr(bindec(str_pad($byte, 8, '0')));
        }
        for ($i = 0, $end = strlen($bits); $i < $end; $i++) {
            $branch = $bits[$i] === '1' ? $branch->one : $branch->zero;
            if ($branch->letter !== null) {
                $decoded .= $branch->letter;
                $branch = $root;
            }
        }
        return $packed . $decoded;
    },
);
