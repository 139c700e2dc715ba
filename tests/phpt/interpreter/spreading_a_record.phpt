--TEST--
Named arguments from an array are taken when it is spread
--FILE--
<?php
function three($a, $b, $c = 'c') { return "$a $b $c\n"; }
function rest(...$rest) { $rest['b'] = 'changed'; return json_encode($rest) . "\n"; }
function bound(&$a, $b) { $a = $b; }
for ($turn = 0; $turn < 2; $turn++) {
    $named = ['b' => $turn, 'a' => 'a'];
    echo three(...$named), three(...$named, c: $named['a'] = 'late'), rest(...$named), json_encode($named), "\n";
    $shared = 'before';
    $named['a'] = &$shared;
    echo three(...$named, c: $shared = 'after');
    bound(...$named);
    echo $shared, "\n";
    foreach ([['a' => 2], [3]] as $more) {
        try {
            echo three(...['a' => 1, 'b' => $turn], ...$more);
        } catch (Error $error) {
            echo $error->getMessage(), "\n";
        }
    }
}
?>
--EXPECT--
a 0 c
a 0 late
{"b":"changed","a":"late"}
{"b":0,"a":"late"}
before 0 after
0
Named parameter $a overwrites previous argument
1 0 3
a 1 c
a 1 late
{"b":"changed","a":"late"}
{"b":1,"a":"late"}
before 1 after
1
Named parameter $a overwrites previous argument
1 1 3
