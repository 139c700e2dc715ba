--TEST--
Functions that work on blocks of bytes give PHP's results at every length
--FILE--
<?php
mt_srand(7);
$digest = fn (array $results) => md5(serialize($results));
$encoded = $decoded = $hex = $cases = $orders = $counts = $escapes = [];
for ($length = 0; $length < 600; $length++) {
    for ($bytes = ''; strlen($bytes) < $length;) {
        $bytes .= chr(mt_rand(0, 255));
    }
    $encoded[] = $text = base64_encode($bytes);
    $decoded[] = base64_decode($text, true) === $bytes;
    $spoiled = substr_replace($text, chr(mt_rand(0, 255)), mt_rand(0, strlen($text)), 1);
    $decoded[] = [base64_decode($spoiled), base64_decode($spoiled, true)];
    $hex[] = bin2hex($bytes);
    $cases[] = [strtolower($bytes), strtoupper($bytes), strtr($bytes, 'abc', 'xyz')];
    $other = substr_replace(strtoupper($bytes), chr(mt_rand(0, 255)), mt_rand(0, $length), 1);
    $orders[] = [strcasecmp($bytes, strtoupper($bytes)), strcasecmp($bytes, $other)];
    $counts[] = [substr_count($text, 'A'), substr_count(str_repeat('x', $length), 'x')];
    $escapes[] = [addcslashes($bytes, "\0..\37a..f\177..\377"), rawurlencode($bytes), urlencode($bytes)];
}
foreach (compact('encoded', 'decoded', 'hex', 'cases', 'orders', 'counts', 'escapes') as $name => $results) {
    echo $name, ' ', $digest($results), "\n";
}
--EXPECT--
encoded 7c3a27673e0e7745afbf54b8d2d07ca0
decoded 3b00a7809aa71502d1fd48440f3540c8
hex 9a8fca47df6a8f99bb9b19c088fba88b
cases 1cc52c846b7bb149be2ab534432a6fd2
orders c9cdd9a7997b7a4204fb2f10195e8edb
counts 778d985c48e6c0f64ac040cfa66e36ad
escapes 0709e929e175c0a5e8f35bc9f0fcaa97
