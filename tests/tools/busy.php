<?php
// Does one kind of work, which its first argument names, for some processor time.

function seconds(): float
{
    $usage = getrusage();
    return $usage['ru_utime.tv_sec'] + $usage['ru_utime.tv_usec'] / 1e6;
}

function spin(): int
{
    for ($i = $x = 1; $i < 20000; $i++) {
        $x = $x * 31 % ($i + 7);
    }
    return $x;
}

function descend(int $depth): int
{
    return $depth ? descend($depth - 1) + 1 : spin();
}

function spinning(): Generator
{
    yield spin();
}

$text = str_repeat('abcdefgh', 20000);
$work = [
    'pattern' => fn () => preg_match('/(?:[a-h]{3}\d|b.*?c\d\d)\z/', substr($text, 0, 2000) . 'x1'),
    'library' => fn () => strlen(gzdeflate($text)),
    'callback' => fn () => array_map(fn () => spin(), [1]),
    'generator' => fn () => spinning()->current(),
    'fiber' => fn () => (new Fiber(spin(...)))->start(),
    'deep' => fn () => descend(1000),
    'eval' => fn () => eval('for ($i = 0; $i < 20000; $i++); // ' . hrtime(true)),
    'switching' => function () {
        $fiber = new Fiber(function () {
            for ($i = 0; $i < 100; $i++) {
                try {
                    Fiber::suspend(iterator_to_array((fn () => yield from [$i])()));
                    throw new Exception();
                } catch (Exception) {
                }
            }
        });
        for ($fiber->start(); !$fiber->isTerminated(); $fiber->resume());
    },
][$argv[1]];

function repeat(Closure $work): void
{
    for ($end = seconds() + 0.3; seconds() < $end;) {
        for ($i = 0; $i < 10; $i++) {
            $work();
        }
    }
}

repeat($work);
