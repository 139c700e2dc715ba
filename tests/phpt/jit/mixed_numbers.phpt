--TEST--
Values that are now integers and now floats keep their type and their bits
--FILE--
<?php
function mixed_sum($numbers) {
    $sum = 0;
    $largest = 0;
    foreach ($numbers as $i => $number) {
        $sum += $i & 1 ? $number : $number * 2;
        $largest = abs($number) > $largest ? abs($number) : $largest;
    }
    return [$sum, $largest, $sum / 2, pow($sum, 2), intval($sum), floatval($largest)];
}
function fill($rows) {
    for ($i = 0; $i < 4; $i++) {
        $rows[0][$i] = $i & 1 ? $i / 2 : null;
        $rows[1][$i] = $rows[0][$i] ?? 'none';
    }
    return $rows;
}
foreach ([[1, 2.5, 3], [1, 2, 3], [0.5, -4, 2], [], [-0.0], [1, 2.5, -7], [1, PHP_INT_MIN]] as $numbers) {
    echo json_encode(@mixed_sum($numbers), JSON_PRESERVE_ZERO_FRACTION), "\n";
}
for ($i = 0; $i < 3; $i++) echo json_encode(fill([[0, 0, 0, 0], [true, 1.5, 0, null]])), "\n";
$digits = str_split('9 1a05');
sort($digits);
$numerals = ['9', '10', '1'];
sort($numerals);
echo implode($digits), ' ', implode(',', $numerals), ' ', array_sum(['1', '22', '1.5', '9']), "\n";
?>
--EXPECT--
[10.5,3,5.25,110.25,10,3.0]
[10,3,5,100,10,3.0]
[1.0,4,0.5,1.0,1,4.0]
[0,0,0,0,0,0.0]
[0.0,0,0.0,0.0,0,0.0]
[-9.5,7,-4.75,90.25,-9,7.0]
[-9223372036854775806,9.223372036854776e+18,-4611686018427387903,8.507059173023462e+37,-9223372036854775806,9.223372036854776e+18]
[[null,0.5,null,1.5],["none",0.5,"none",1.5]]
[[null,0.5,null,1.5],["none",0.5,"none",1.5]]
[[null,0.5,null,1.5],["none",0.5,"none",1.5]]
 0159a 1,9,10 33.5
