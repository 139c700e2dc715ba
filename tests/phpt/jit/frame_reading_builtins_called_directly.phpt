--TEST--
Hot calls of extract, compact and get_defined_vars see their caller's variables
--FILE--
<?php
namespace App;

function render(array $data, int $flags) {
    $a = 1;
    $count = extract($data, $flags);
    $a++;
    $names = ['a', 'b'];
    return $count + $a + $b + count(get_defined_vars()) + array_sum(compact($names)) + $data['a'] + func_get_arg(1);
}
function produce(array $data) {
    for ($i = 0; $i < 20000; $i++) {
        $data['x'] = $i;
        \extract($data);
        yield $x;
    }
}
function indirect(string $name, array $data) {
    extract($data);
    try {
        return $name($data);
    } catch (\Error $error) {
        return $error->getMessage();
    }
}
$total = 0;
for ($i = 0; $i < 30000; $i++) {
    $total += render(['a' => $i, 'b' => 2], [EXTR_OVERWRITE, EXTR_SKIP, EXTR_REFS][$i % 3]);
    $row = ['top' => $i];
    extract($row);
    $total += $top;
    $message = indirect('extract', $row);
}
var_dump($total, array_sum(iterator_to_array(produce([]))), $message);
--EXPECT--
int(1502960000)
int(199990000)
string(33) "Cannot call extract() dynamically"
