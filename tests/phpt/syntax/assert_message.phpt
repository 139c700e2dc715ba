--TEST--
A failed assertion prints its source back
--FILE--
<?php
try {
    assert(0 && function (int|string $a = 1.0, &...$b) use ($argc): ?array {
        foreach ($b as $k => [$x, , $y]) if ($x) continue; elseif ($y) { echo "$x {$y[0]}\n", 'a'; } else break;
        return match (true) { $a <=> 1, !$a => (yield 1 => 2), default => new class(1) extends A { const B = 2; } };
    });
} catch (AssertionError $e) {
    echo $e->getMessage(), "\n";
}
?>
--EXPECT--
assert(0 && function (int|string $a = 1.0, &...$b) use($argc): ?array {
    foreach ($b as $k => [$x, , $y]) {
        if ($x) {
            continue;
        } elseif ($y) {
            echo "$x {$y[0]}\n";
            echo 'a';
        } else {
            break;
        }
    }
    return match (true) {
        $a <=> 1, !$a => yield 1 => 2,
        default => new class(1) extends A {
    public const B = 2;
},
    };
})
