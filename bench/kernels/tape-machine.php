<?php
// Runs a program of nested loops on a tape of bytes: a switch over an enum, and small methods.

require __DIR__ . '/../harness.php';

final class Tape
{
    private array $cells = [0];
    private int $head = 0;

    public function get(): int { return $this->cells[$this->head]; }
    public function add(int $amount): void { $this->cells[$this->head] = ($this->cells[$this->head] + $amount) & 255; }

    public function move(int $distance): void
    {
        $this->head += $distance;
        while ($this->head >= count($this->cells)) {
            $this->cells[] = 0;
        }
    }
}

enum Kind
{
    case Add;
    case Move;
    case Write;
    case Loop;
}

final class Step
{
    public function __construct(public readonly Kind $kind, public readonly int $amount = 0, public readonly array $body = []) {}
}

function parse(string $source, int &$at): array
{
    $steps = [];
    while ($at < strlen($source) && ($sign = $source[$at++]) !== ']') {
        $steps[] = match ($sign) {
            '+' => new Step(Kind::Add, 1),
            '-' => new Step(Kind::Add, -1),
            '>' => new Step(Kind::Move, 1),
            '<' => new Step(Kind::Move, -1),
            '.' => new Step(Kind::Write),
            '[' => new Step(Kind::Loop, 0, parse($source, $at)),
        };
    }
    return $steps;
}

function run(array $steps, Tape $tape, string &$output): void
{
    foreach ($steps as $step) {
        switch ($step->kind) {
            case Kind::Add:
                $tape->add($step->amount);
                break;
            case Kind::Move:
                $tape->move($step->amount);
                break;
            case Kind::Write:
                $output .= chr($tape->get());
                break;
            case Kind::Loop:
                while ($tape->get() !== 0) {
                    run($step->body, $tape, $output);
                }
        }
    }
}

bench(
    fn (BenchRandom $r, int $scale) => str_repeat(
        '++++++++[>++++++++++[>++++++++++[>++++++++++[>++++++++++[>+>' . str_repeat('+', 1 + $r->below(3))
            . '<<-]<-]<-]>>>>.<<<<<-]<-]',
        $scale,
    ),
    function (string $source) {
        [$at, $output] = [0, ''];
        run(parse($source, $at), new Tape(), $output);
        return $output;
    },
);
