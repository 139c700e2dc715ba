--TEST--
Lists swap, nest, take keys and bind references
--FILE--
<?php
[$a, $b] = [1, 2];
[$a, $b] = [$b, $a];
[[$c], , $d] = [[3], 0, 4];
['x' => $e, 'y' => ['z' => $f]] = ['y' => ['z' => 6], 'x' => 5];
$source = [7, [8]];
[&$g, [&$h]] = $source;
$g++; $h++;
$self = [10, 11];
[$self, $other] = $self;
echo json_encode([$a, $b, $c, $d, $e, $f, $source, $self, $other]), "\n";
--EXPECT--
[2,1,3,4,5,6,[8,[9]],10,11]
