--TEST--
shuffle and array_rand give PHP's results for a seed
--FILE--
<?php
mt_srand(7);
$letters = array_flip(range('a', 'l'));
foreach ([1, 1, 3, 6, 9, 12] as $count)
    echo json_encode(array_rand($letters, $count)), "\n";
foreach ([range(1, 9), $letters, [1], []] as $array) {
    shuffle($array);
    echo json_encode($array), "\n";
}
--EXPECT--
"d"
"e"
["b","c","h"]
["d","e","f","h","k","l"]
["a","b","d","e","f","g","h","k","l"]
["a","b","c","d","e","f","g","h","i","j","k","l"]
[9,8,2,1,6,7,4,3,5]
[5,10,6,0,1,9,11,7,2,8,4,3]
[1]
[]
