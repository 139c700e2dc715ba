--TEST--
CSV records survive a round trip, and odd quoting is read as PHP reads it
--FILE--
<?php
mt_srand(3);
$stream = fopen('php://memory', 'w+');
$records = [];
for ($i = 0; $i < 300; $i++) {
    $records[] = $record = array_map(fn() => substr(str_shuffle("ab ,\"\n\r\t;"), 0, mt_rand(0, 5)), range(0, mt_rand(1, 4)));
    fputcsv($stream, $record, escape: '');
}
rewind($stream);
var_dump(array_map(fn() => fgetcsv($stream, escape: ''), $records) === $records, fgetcsv($stream, escape: ''));
foreach (['', ' "a" b,c ', '"a\\"b",', '"open', 'x"y",""""'] as $line) {
    echo json_encode(str_getcsv($line, escape: '\\')), "\n";
}
--EXPECT--
bool(true)
bool(false)
[null]
["a b","c "]
["a\\\"b",""]
["open"]
["x\"y\"","\""]
