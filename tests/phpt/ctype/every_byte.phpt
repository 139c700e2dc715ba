--TEST--
Each test accepts exactly its bytes
--FILE--
<?php
foreach (['alnum', 'alpha', 'cntrl', 'digit', 'graph', 'lower', 'print', 'punct', 'space', 'upper', 'xdigit'] as $name) {
    $accepted = implode(array_filter(array_map('chr', range(0, 255)), "ctype_$name"));
    echo $name, ' ', strlen($accepted), ' ', crc32($accepted), ' ', json_encode(["ctype_$name"(''), "ctype_$name"($accepted)]), "\n";
}
?>
--EXPECT--
alnum 62 3592501980 [false,true]
alpha 52 222967699 [false,true]
cntrl 33 524603232 [false,true]
digit 10 2793719750 [false,true]
graph 94 1745745883 [false,true]
lower 26 1277644989 [false,true]
print 95 3145994718 [false,true]
punct 32 4059502767 [false,true]
space 6 2359740458 [false,true]
upper 26 2885122082 [false,true]
xdigit 22 1534423534 [false,true]
