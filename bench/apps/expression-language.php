<?php
// Parses, compiles and evaluates business rules. Needs Debian's php-symfony-expression-language.

use Symfony\Component\ExpressionLanguage\ExpressionLanguage;

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';
require 'Symfony/Component/ExpressionLanguage/autoload.php';

function rule(BenchRandom $r, int $depth = 0): string
{
    return match ($depth > 2 ? $r->below(4) : $r->below(8)) {
        0 => "order['total'] * 1.{$r->below(99)} > {$r->below(900)} + user.age",
        1 => "user.name matches '/^[A-M]/'",
        2 => "order['item'] in ['" . gen_noun($r) . "', '" . gen_noun($r) . "']",
        3 => "user.age % {$r->pick([2, 3, 7])} == 1",
        4 => 'not (' . rule($r, $depth + 1) . ')',
        5 => '(' . rule($r, $depth + 1) . ' ? ' . rule($r, $depth + 1) . ' : false)',
        default => '(' . rule($r, $depth + 1) . $r->pick([' and ', ' or ']) . rule($r, $depth + 1) . ')',
    };
}

bench(
    fn (BenchRandom $r, int $scale) => [
        gen_list(150 * $scale, fn () => rule($r)),
        gen_list(40, fn () => [
            'user' => (object) ['name' => gen_name($r), 'age' => 18 + $r->below(60)],
            'order' => ['total' => $r->below(1000), 'item' => gen_noun($r)],
        ]),
    ],
    function (array $job) {
        $language = new ExpressionLanguage();
        $report = '';
        foreach ($job[0] as $rule) {
            $parsed = $language->parse($rule, ['user', 'order']);
            $report .= $language->compile($parsed) . count(array_filter($job[1], fn ($facts) => $language->evaluate($parsed, $facts)));
        }
        return $report;
    },
);
