--TEST--
A backtrace ends at the main script's line when that is compiled
--FILE--
<?php
function where($i) { return debug_backtrace(); }
function outer($i) { return where($i + 1); }
$seen = [];
for ($i = 0; $i < 30000; $i++) {
    $frames = array_map(fn ($frame) => "$frame[function]:$frame[line]:" . ($frame['args'][0] - $i), outer($i));
    $error = new Exception();
    $seen[implode(' ', $frames) . ' ' . count(debug_backtrace()) . ' ' . $error->getLine() . ' ' . count($error->getTrace())] = true;
}
echo implode("\n", array_keys($seen)), "\n";
--EXPECT--
where:3:1 outer:6:0 0 7 0
