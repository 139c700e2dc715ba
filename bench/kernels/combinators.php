<?php
// Evaluates arithmetic with parser combinators: closures that call closures, and return tuples.

require __DIR__ . '/../harness.php';

function letter($accepts)
{
    return fn ($text, $at) => $at < strlen($text) && $accepts($text[$at]) ? [$text[$at], $at + 1] : null;
}

function sign($sign)
{
    return fn ($text, $at) => $at < strlen($text) && $text[$at] === $sign ? [$sign, $at + 1] : null;
}

function either(...$parsers)
{
    return function ($text, $at) use ($parsers) {
        foreach ($parsers as $parser) {
            if ($result = $parser($text, $at)) {
                return $result;
            }
        }
        return null;
    };
}

function series(...$parsers)
{
    return function ($text, $at) use ($parsers) {
        $values = [];
        foreach ($parsers as $parser) {
            if (!($result = $parser($text, $at))) {
                return null;
            }
            [$values[], $at] = $result;
        }
        return [$values, $at];
    };
}

function many($parser)
{
    return function ($text, $at) use ($parser) {
        for ($values = []; $result = $parser($text, $at); $at = $result[1]) {
            $values[] = $result[0];
        }
        return [$values, $at];
    };
}

function mapped($parser, $map)
{
    return fn ($text, $at) => ($result = $parser($text, $at)) ? [$map($result[0]), $result[1]] : null;
}

function chain($operand, $operator)
{
    $apply = fn ($left, $step) => match ($step[0]) {
        '+' => $left + $step[1],
        '-' => $left - $step[1],
        '*' => $left * $step[1],
    } % 10007;
    return mapped(series($operand, many(series($operator, $operand))), fn ($v) => array_reduce($v[1], $apply, $v[0]));
}

function gen_expression(BenchRandom $r, int $depth): string
{
    return $depth
        ? '(' . gen_expression($r, $depth - 1) . $r->pick(['+', '*', '-']) . gen_expression($r, $depth - 1) . ')'
        : (string) $r->below(999);
}

bench(
    fn (BenchRandom $r, int $scale) => implode('+', array_map(fn () => gen_expression($r, 14), range(1, $scale))),
    function (string $text) {
        $inner = function ($text, $at) use (&$sum) {
            return $sum($text, $at);
        };
        $digit = letter('ctype_digit');
        $number = mapped(series($digit, many($digit)), fn ($v) => (int) ($v[0] . implode($v[1])));
        $factor = either($number, mapped(series(sign('('), $inner, sign(')')), fn ($v) => $v[1]));
        $sum = chain(chain($factor, sign('*')), either(sign('+'), sign('-')));
        return (string) $sum($text, 0)[0];
    },
);
