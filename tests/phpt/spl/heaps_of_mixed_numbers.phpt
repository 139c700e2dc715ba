--TEST--
Heaps give ties, mixed numbers and NAN in PHP's order
--FILE--
<?php
mt_srand(3);
$kinds = [fn () => mt_rand(-9, 9), fn () => mt_rand(-9, 9) / 2.0, fn () => mt_rand(-9, 9) / 2,
          fn () => mt_rand(0, 12) ? mt_rand(0, 9) / 2.0 : NAN, fn () => [PHP_INT_MIN, PHP_INT_MAX, 0, '4'][mt_rand(0, 3)]];
foreach ($kinds as $draw) {
    foreach ([new SplMinHeap, new SplMaxHeap, new SplPriorityQueue] as $heap) {
        $taken = [];
        for ($i = 0; $i < 600; $i++) {
            $heap instanceof SplHeap ? $heap->insert($draw()) : $heap->insert($i, $draw());
            if ($i % 3 == 0)
                $taken[] = $heap->extract();
        }
        echo crc32(serialize([...$taken, ...$heap])), "\n";
    }
}
--EXPECT--
61003931
2684835228
4075362060
3414657052
4283810074
216232359
940438265
4259248426
1960827240
4145133306
2375337722
1759245280
1588466662
2220197097
3136863983
