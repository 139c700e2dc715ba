--TEST--
Random operands give PHP's digits
--FILE--
<?php
mt_srand(7);
function number(): string
{
    $digits = fn(int $most) => implode(array_map(fn() => mt_rand(0, 3) ? mt_rand(0, 9) : 0, range(0, mt_rand(0, $most))));
    return ['', '-'][mt_rand(0, 1)] . $digits(mt_rand(0, 25)) . (mt_rand(0, 2) ? '.' . $digits(mt_rand(0, 25)) : '');
}
$results = [];
for ($i = 0; $i < 1500; $i++) {
    [$a, $b, $scale, $power] = [number(), number(), mt_rand(0, 30), mt_rand(-4, 6)];
    $n = new BcMath\Number($a);
    $calls = [
        'add' => fn() => bcadd($a, $b, $scale) . bcsub($a, $b, $scale) . ($n + $b),
        'mul' => fn() => bcmul($a, $b, $scale) . ($n * $b),
        'div' => fn() => bcdiv($a, $b, $scale) . ' ' . ($n / $b),
        'mod' => fn() => bcmod($a, $b, $scale) . implode(bcdivmod($a, $b, $scale)) . ($n % $b),
        'pow' => fn() => bcpow($a, "$power", $scale) . ' ' . ($n ** $power),
        'sqrt' => fn() => bcsqrt($a, $scale) . ' ' . $n->sqrt(),
        'comp' => fn() => bccomp($a, $b, $scale) . ($n <=> $b),
        'round' => fn() => bcround($a, $scale - 15, RoundingMode::cases()[$i % 8]) . ' ' . bcfloor($a) . bcceil($a),
    ];
    foreach ($calls as $name => $call) {
        try {
            $results[$name][] = $call();
        } catch (Error $e) {
            $results[$name][] = $e->getMessage();
        }
    }
}
foreach ($results as $name => $list) {
    echo $name, ' ', md5(implode("\n", $list)), "\n";
}
--EXPECTF--
add 7d7ff085a5c69b2ba7d6f8fce328a8e4
mul a58dae06c87a7299a44667aa4ed074d5
div f47536eeb2ab20725b894f05bc6cfae4
mod e7c87c33dbe780b994d994144284d30b
pow 0649e4e281d2d3878454d216e139e206
sqrt c8d3efca5e0d8c92b56429c8fefec709
comp 7ce288a153f9bbec568a9fd5a9028bbd
round c6d56e94a3a02e3aa8abfd2b2b409930
