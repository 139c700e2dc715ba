<?php
// A least-recently-used cache, a trie and a work queue over skewed keys: deletion and references into arrays.

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';

class RecentCache
{
    private $entries = [];
    public $misses = 0;

    public function get($key, $compute)
    {
        if (array_key_exists($key, $this->entries)) {
            $value = $this->entries[$key];
            unset($this->entries[$key]);
            return $this->entries[$key] = $value;
        }
        $this->misses++;
        if (count($this->entries) >= 500) {
            unset($this->entries[array_key_first($this->entries)]);
        }
        return $this->entries[$key] = call_user_func($compute, $key);
    }
}

function addToTrie(array &$trie, string $word)
{
    $node = &$trie;
    foreach (str_split($word) as $letter) {
        $node = &$node[$letter];
    }
    $node['count'] = ($node['count'] ?? 0) + 1;
}

function countNodes(array $trie)
{
    for ($total = 0, $queue = [$trie]; $queue; $total++) {
        foreach (array_shift($queue) as $child) {
            is_array($child) && array_push($queue, $child);
        }
    }
    return $total;
}

bench(
    fn (BenchRandom $r, int $scale) => gen_list(60000 * $scale, fn () => gen_noun($r) . $r->below(1 + $r->below(60))),
    function (array $keys) {
        $cache = new RecentCache();
        $trie = [];
        foreach ($keys as &$key) {
            $key = $cache->get($key, 'strrev');
        }
        unset($key);
        foreach (array_slice($keys, 0, intdiv(count($keys), 3)) as $key) {
            addToTrie($trie, $key);
        }
        return $cache->misses . ' ' . countNodes($trie);
    },
);
