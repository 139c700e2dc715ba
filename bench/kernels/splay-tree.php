<?php
// Inserts into and removes from a splay tree: pointer chasing through untyped properties.

require __DIR__ . '/../harness.php';

class Node
{
    public $left = null;
    public $right = null;

    public function __construct(public $key, public $value) {}
}

class SplayTree
{
    private $root;

    public function __construct() { $this->root = new Node(-1, null); }

    private function splay($key)
    {
        $top = $left = $right = new Node(null, null);
        $node = $this->root;
        while ($key != $node->key) {
            if ($key < $node->key) {
                if ($node->left && $key < $node->left->key) {
                    $child = $node->left;
                    $node->left = $child->right;
                    $child->right = $node;
                    $node = $child;
                }
                if (!$node->left) {
                    break;
                }
                $right = $right->left = $node;
                $node = $node->left;
            } else {
                if ($node->right && $key > $node->right->key) {
                    $child = $node->right;
                    $node->right = $child->left;
                    $child->left = $node;
                    $node = $child;
                }
                if (!$node->right) {
                    break;
                }
                $left = $left->right = $node;
                $node = $node->right;
            }
        }
        $left->right = $node->left;
        $right->left = $node->right;
        $node->left = $top->right;
        $node->right = $top->left;
        return $this->root = $node;
    }

    public function insert($key, $value)
    {
        $near = $this->splay($key);
        if ($near->key == $key) {
            return;
        }
        $this->root = $node = new Node($key, $value);
        if ($key > $near->key) {
            [$node->left, $node->right, $near->right] = [$near, $near->right, null];
        } else {
            [$node->right, $node->left, $near->left] = [$near, $near->left, null];
        }
    }

    public function remove($key)
    {
        $node = $this->splay($key);
        if ($node->key != $key) {
            return null;
        }
        $this->root = $node->left;
        $this->splay($key)->right = $node->right;
        return $node->value;
    }
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(fn () => $r->below(5000), range(1, 60000 * $scale)),
    function (array $keys) {
        $tree = new SplayTree();
        $sum = 0;
        foreach ($keys as $turn => $key) {
            if ($turn % 3) {
                $tree->insert($key, ['turn' => $turn, 'label' => "v$key"]);
            } else {
                $sum += $tree->remove($key)['turn'] ?? 0;
            }
        }
        return "$sum";
    },
);
