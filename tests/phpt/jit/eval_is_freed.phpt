--TEST--
An eval that runs once leaves behind all that its caller can still see
--FILE--
<?php
$kept = [];
for ($i = 0; $i < 300; $i++) {
    $kept[] = eval("return new Exception('e$i');");
    $kept[] = eval("return [$i, [1, 2]];");
    $kept[] = eval("return fn() => $i;");
    $kept[] = eval("\$text = 'literal $i'; return $i + 1;");
}
echo $kept[0]->getTrace()[0]['function'], ' ', json_encode($kept[5]), ' ', $kept[10](), ' ', $kept[15], " $text\n";
--EXPECT--
eval [1,[1,2]] 2 4 literal 299
