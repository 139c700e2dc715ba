--TEST--
Comparisons of known arrays, and the least and greatest of two zeros
--FILE--
<?php
function results($zero) {
    $full = [1];
    $empty = [];
    return json_encode([$empty === $full, $full === $empty, $empty === []]) .
        min($zero, -$zero) . min(-$zero, $zero) . max($zero, -$zero) . max(-$zero, $zero) . "\n";
}
for ($i = 0; $i < 300; $i++) $outputs[results(0.0)] = true;
echo implode(array_keys($outputs));
--EXPECT--
[false,false,true]-000-0
