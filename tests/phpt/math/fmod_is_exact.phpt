--TEST--
fmod is exact for any distance between the exponents
--FILE--
<?php
mt_srand(11);
$any = fn () => unpack('e', pack('VV', mt_rand(0, 0xFFFFFFFF), mt_rand(0, 0xFFFFFFFF)))[1];
$results = [];
for ($i = 0; $i < 5000; $i++) {
    $results[] = [fmod($any(), $any()), fmod($any(), 3e-308), fmod(mt_rand(-999, 999) / 4, mt_rand(-9, 9))];
}
echo md5(serialize($results)), "\n";
var_dump(fmod(-6, 3), fmod(1e308, 7), fmod(5.5, INF), fmod(INF, 2), fmod(3.5e-308, 3e-308));
--EXPECT--
c552ec62a716c9dd888aee059de318f5
float(-0)
float(3)
float(5.5)
float(NAN)
float(5.0E-309)
