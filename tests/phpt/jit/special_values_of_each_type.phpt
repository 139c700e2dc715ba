--TEST--
Code that was optimized for a plain value of a type is right for that type's special values
--FILE--
<?php
$log = '';
set_error_handler(function ($level, $message) use (&$log) { $log .= "[$message]"; });
function as_int(int $x) { return $x; } function as_float(float $x) { return $x; }
function as_string(string $x) { return $x; } function as_bool(bool $x) { return $x; }
function as_number(int|float $x) { return $x; } function as_key(int|string $x) { return $x; }
class Typed { public int $int = 0; public float $float = 0; public string $string = ''; public bool $bool = false; }
function typed() { return new Typed; }
$kinds = [[null], [true, false], [3, 0, -1, 64, 300, PHP_INT_MAX, PHP_INT_MIN], [2.0, 1.5, -0.0, 1e30, -INF, NAN],
    ['7', 'a', '', '0', ' 1e3 ', '2.5x', '9223372036854775808', "\xff"], [[1], [], [NAN, 2]], [['a' => 1], [5 => null]], [new stdClass]];
$unary = ['(int) $a', '(float) $a', '(bool) $a', '(array) $a', '(object) $a', '(string) $a', '!$a', '-$a', '+$a', '~$a', '++$a', '--$a',
    '[$a++, $a]', '[$a--, $a]', '"<$a>"', '$a ? 1 : 2', '$a ?: 2', '$a ?? 2', 'empty($a)', 'isset($a)', '[$a => 1]', '[...$a]', '$a && 1',
    '$a == 0', '$a == ""', '$a == null', '$a == true', '$a < 1', '$a === 0.0', '$a % 4', '$a / 2', '$a / 1', '$a * 1', '$a * 0', '$a + 0', '$a - 0',
    '$a ** 2', '$a ** 0.5', '$a << 1', '$a | 0', '$a . ""', '$a[0]', '$a[-1]', '$a["a"]', '$a->p', '"abc"[$a]', '[1, 2, 3, 4][$a]',
    'match ($a) { 3 => 1, 0 => 2, 64 => 3, default => 4 }', 'match ($a) { "7" => 1, "a" => 2, default => 4 }',
    '(function () use ($a) { switch ($a) { case 3: return 1; case 0: return 2; case 2: return 3; } })()',
    '(function () use ($a) { switch ($a) { case "7": return 1; case "a": return 2; case "1000": return 3; } })()',
    '(function () use ($a) { ob_start(); echo $a; return ob_get_clean(); })()', '[[$x] = $a, $x]'];
foreach (['int', 'float', 'string', 'bool'] as $type)
    array_push($unary, "typed()->$type = \$a", "(fn(): $type => \$a)()");
foreach (explode(' ', 'as_int as_float as_string as_bool as_number as_key strlen count ord chr abs sqrt floor ceil round intval floatval strval boolval '
    . 'is_numeric is_scalar is_nan gettype get_class ctype_digit ctype_alpha ctype_space array_is_list array_key_first array_key_last array_pop '
    . 'array_shift end reset strtolower') as $function)
    $unary[] = "$function(\$a)";
$binary = ['$a[$b]', 'isset($a[$b])', 'empty($a[$b])', '$a[$b] ?? 9', '[$a[$b] = "x", $a]', '[$a[0] = $b, $a]', '[$a[] = $b, $a]', '[$a[$b]++, $a]', '[$a[$b] .= "x", $a]',
    '(function () use ($a, $b) { unset($a[$b]); return $a; })()', 'in_array($a, [$b])', 'in_array($a, [$b], true)', '$a < $b ? $a : $b'];
foreach (explode(' ', '+ - * / % ** << >> & | ^ . == != === < <= > >= <=> xor += -= *= /= .= %=') as $operator)
    $binary[] = "\$a $operator \$b";
foreach (explode(' ', 'min intdiv pow fmod substr array_key_exists in_array str_starts_with strcmp') as $function)
    $binary[] = "$function(\$a, \$b)";

// A new function, which is optimized for the first values before it meets the others.
function run(string $expression, array $firsts, array $seconds) {
    global $log;
    static $serial = 0;
    $function = eval("return fn(\$a, \$b) => $expression; // " . $serial++);
    foreach ([$firsts[0], $firsts[0], ...$firsts] as $turn => $a) {
        foreach ($turn < 2 ? [$seconds[0]] : $seconds as $b) {
            if (str_contains($expression, '[$b] = ') && is_string($a) && is_numeric($b) && !($b < 1000))
                continue; // too long a string
            try {
                $result = var_export($function($a, $b), true);
            } catch (Error $error) {
                $result = $error::class;
            }
            $log .= "$result\n";
        }
    }
}
foreach ($unary as $expression) {
    $log = '';
    foreach ($kinds as $values) {
        run($expression, $values, [0]);
        foreach (array_filter($values, 'is_scalar') as $constant)
            run("(fn(\$a) => $expression)(" . var_export($constant, true) . ')', [0], [0]);
    }
    echo substr(md5($log), 0, 8), " $expression\n";
}
foreach ($binary as $expression) {
    $log = '';
    foreach ($kinds as $firsts) {
        foreach ($kinds as $seconds)
            run($expression, $firsts, $seconds);
    }
    echo substr(md5($log), 0, 8), " $expression\n";
}
--EXPECT--
b7c58795 (int) $a
98145c52 (float) $a
6d6e2616 (bool) $a
06a6336e (array) $a
cb5b1654 (object) $a
11894a12 (string) $a
86c0a828 !$a
1c5e8b55 -$a
1a556818 +$a
2e2b46d2 ~$a
ef6b9f5d ++$a
db894216 --$a
cc2f363a [$a++, $a]
cbabf5d9 [$a--, $a]
c6f8da50 "<$a>"
ca773e94 $a ? 1 : 2
72fb71ae $a ?: 2
2ce0d5bb $a ?? 2
86c0a828 empty($a)
af1052ed isset($a)
02e57fe3 [$a => 1]
add44873 [...$a]
6d6e2616 $a && 1
3587cc4f $a == 0
e004a5a5 $a == ""
cb3f4800 $a == null
06283f93 $a == true
228e060c $a < 1
63a8520c $a === 0.0
fcb09612 $a % 4
266efbe7 $a / 2
1a556818 $a / 1
1a556818 $a * 1
f2dd04d6 $a * 0
794a711d $a + 0
1a556818 $a - 0
408ebefd $a ** 2
2ad83e27 $a ** 0.5
e0282077 $a << 1
6428018f $a | 0
11894a12 $a . ""
ca794888 $a[0]
2ab2c7b8 $a[-1]
448003ca $a["a"]
b0279170 $a->p
97c5e708 "abc"[$a]
5c7b1994 [1, 2, 3, 4][$a]
e3a22f48 match ($a) { 3 => 1, 0 => 2, 64 => 3, default => 4 }
5b946509 match ($a) { "7" => 1, "a" => 2, default => 4 }
668000b4 (function () use ($a) { switch ($a) { case 3: return 1; case 0: return 2; case 2: return 3; } })()
d4720874 (function () use ($a) { switch ($a) { case "7": return 1; case "a": return 2; case "1000": return 3; } })()
11894a12 (function () use ($a) { ob_start(); echo $a; return ob_get_clean(); })()
428d0c52 [[$x] = $a, $x]
11a1253e typed()->int = $a
11a1253e (fn(): int => $a)()
8c6364fb typed()->float = $a
8c6364fb (fn(): float => $a)()
b3559ff7 typed()->string = $a
b3559ff7 (fn(): string => $a)()
2af82a72 typed()->bool = $a
2af82a72 (fn(): bool => $a)()
11a1253e as_int($a)
8c6364fb as_float($a)
b3559ff7 as_string($a)
2af82a72 as_bool($a)
f1e79140 as_number($a)
cf583daf as_key($a)
b95b9631 strlen($a)
459fd916 count($a)
ce1dbbb5 ord($a)
f5fac759 chr($a)
31acd138 abs($a)
079027b3 sqrt($a)
a2684e9f floor($a)
5c568a94 ceil($a)
289e920c round($a)
b7c58795 intval($a)
98145c52 floatval($a)
11894a12 strval($a)
6d6e2616 boolval($a)
1ed31603 is_numeric($a)
50778ffb is_scalar($a)
40802c10 is_nan($a)
88262287 gettype($a)
ff8e5a61 get_class($a)
94b94d3e ctype_digit($a)
691bb9c6 ctype_alpha($a)
8c353a86 ctype_space($a)
60d2e136 array_is_list($a)
5d24f0fb array_key_first($a)
1f4c8580 array_key_last($a)
ef7eab0b array_pop($a)
a0a7140b array_shift($a)
779acca3 end($a)
525f6a4c reset($a)
f361688e strtolower($a)
2fff82e8 $a[$b]
a51ff049 isset($a[$b])
c1f2f5a9 empty($a[$b])
7e2f8bf4 $a[$b] ?? 9
1ec973b5 [$a[$b] = "x", $a]
862e7243 [$a[0] = $b, $a]
3f13cf3c [$a[] = $b, $a]
49ff8171 [$a[$b]++, $a]
109f7039 [$a[$b] .= "x", $a]
d0aeefaa (function () use ($a, $b) { unset($a[$b]); return $a; })()
a8f924e0 in_array($a, [$b])
1177d715 in_array($a, [$b], true)
831e799b $a < $b ? $a : $b
3f549018 $a + $b
85a4e578 $a - $b
9e64548c $a * $b
9fa37621 $a / $b
f34fa539 $a % $b
437b2e86 $a ** $b
bbe66aa0 $a << $b
0d7e4403 $a >> $b
d62325cd $a & $b
e51403ca $a | $b
9c3c3c14 $a ^ $b
3de860ee $a . $b
a8f924e0 $a == $b
3d68c816 $a != $b
1177d715 $a === $b
5e740a77 $a < $b
ce34b380 $a <= $b
6894d1b8 $a > $b
33901752 $a >= $b
c455e130 $a <=> $b
a659931e $a xor $b
3f549018 $a += $b
85a4e578 $a -= $b
9e64548c $a *= $b
9fa37621 $a /= $b
3de860ee $a .= $b
f34fa539 $a %= $b
831e799b min($a, $b)
14891470 intdiv($a, $b)
437b2e86 pow($a, $b)
dae96cde fmod($a, $b)
3bbbbb55 substr($a, $b)
1d781e07 array_key_exists($a, $b)
15d30a11 in_array($a, $b)
421208b6 str_starts_with($a, $b)
417abc63 strcmp($a, $b)
