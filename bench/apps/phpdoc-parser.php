<?php
// Parses and prints doc comments with PHPStan's parser. Needs Debian's php-phpstan-phpdoc-parser.

use PHPStan\PhpDocParser\Lexer\Lexer;
use PHPStan\PhpDocParser\Parser\{ConstExprParser, PhpDocParser, TokenIterator, TypeParser};

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';
require 'PHPStan/PhpDocParser/autoload.php';

function type(BenchRandom $r, int $depth = 0): string
{
    return match ($depth > 2 ? 0 : $r->below(7)) {
        0, 1, 2 => $r->pick(['int', 'string', '?bool', 'self', 'App\\' . ucfirst(gen_noun($r))]),
        3 => 'array<string, ' . type($r, $depth + 1) . '>',
        4 => 'array{id: int, ' . gen_noun($r) . '?: ' . type($r, $depth + 1) . '}',
        5 => '(callable(' . type($r, $depth + 1) . '): void)',
        6 => '(' . ltrim(type($r, $depth + 1), '?') . "|'" . gen_noun($r) . "'|null)[]",
    };
}

function comment(BenchRandom $r): string
{
    $tags = gen_list(1 + $r->below(4), fn () => '@param ' . type($r) . ' $' . gen_noun($r) . ' ' . gen_words($r, 4));
    return "/**\n * " . implode("\n * ", [gen_sentence($r), '', ...$tags, '@return ' . type($r)]) . "\n */";
}

$lexer = new Lexer();
$parser = new PhpDocParser(new TypeParser(new ConstExprParser()), new ConstExprParser());

bench(
    fn (BenchRandom $r, int $scale) => gen_list(600 * $scale, fn () => comment($r)),
    fn (array $comments) => implode(array_map(
        fn ($comment) => (string) $parser->parse(new TokenIterator($lexer->tokenize($comment))),
        $comments,
    )),
);
