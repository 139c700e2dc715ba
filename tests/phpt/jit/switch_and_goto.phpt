--TEST--
Jump tables, string switches and a goto into a loop
--FILE--
<?php
function name($n) { return match ($n) { 0, 1 => 'low', 2 => 'two', 3, 5, 7 => 'odd', 4, 6 => 'even', default => 'other' }; }
function kind($c) { switch ($c) { case 'a': case 'e': case 'i': case 'o': case 'u': return 1; case ' ': return 2; default: return 0; } }
function word($w) { switch ($w) { case 'low': return 1; case 'two': case 'odd': return 2; case 'a': case 'b': case 'even': return 4; } return 8; }
function tangled($n) { $out = 0; if ($n % 2) goto inside; top: $out += 10; inside: $out++; $n -= 3; if ($n > 0) goto top; return $out; }
$sums = [0, 0, 0];
for ($i = 0; $i < 3000; $i++) {
    $sums[0] += word(name($i < 2900 ? $i % 9 : "$i"));
    $sums[1] += kind($i < 2900 ? 'a quiet fox'[$i % 11] : $i % 2 === 0);
    $sums[2] += tangled($i % 20);
}
echo implode(' ', $sums), "\n";
--EXPECT--
9174 2423 102150
