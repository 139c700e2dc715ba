--TEST--
A delegate's local may look at the outer generator as it is freed
--FILE--
<?php
class Noisy {
    function __destruct() {
        global $outer;
        var_dump($outer->current());
    }
}
function inner() {
    $local = new Noisy;
    yield 1;
    yield 2;
}
function outer() {
    yield from inner();
    yield 3;
    yield 4;
}
for ($round = 0; $round < 3; $round++) {
    $outer = outer();
    foreach ($outer as $value) echo "$value\n";
}
for ($outer = outer(); $outer->valid(); $outer->next()) echo $outer->current(), "\n";
?>
--EXPECT--
1
2
int(2)
3
4
1
2
int(2)
3
4
1
2
int(2)
3
4
1
2
int(2)
3
4
