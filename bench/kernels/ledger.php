<?php
// Books orders through immutable value objects: enums, match, named arguments, magic methods, iterators.

require __DIR__ . '/../harness.php';

enum Currency: string
{
    case Euro = 'EUR';
    case Pound = 'GBP';
    case Yen = 'JPY';

    public function rate(): float
    {
        return match ($this) {
            self::Euro => 1.0,
            self::Pound => 1.17,
            self::Yen => 0.0062,
        };
    }
}

final readonly class Money
{
    public function __construct(public int $cents = 0, public Currency $currency = Currency::Euro) {}

    public function plus(self ...$others): self
    {
        $cents = $this->cents;
        foreach ($others as $other) {
            $cents += $other->in($this->currency)->cents;
        }
        return new self(currency: $this->currency, cents: $cents);
    }

    public function in(Currency $currency): self
    {
        return $currency === $this->currency
            ? $this
            : new self((int) round($this->cents * $this->currency->rate() / $currency->rate()), $currency);
    }

    public function __toString(): string
    {
        return "{$this->cents} {$this->currency->value}";
    }
}

abstract class Record
{
    protected static int $made = 0;

    public function __construct(private array $fields) { static::$made++; }
    public static function of(mixed ...$fields): static { return new static($fields); }
    public function __get(string $name): mixed { return $this->fields[$name]; }
    public function __isset(string $name): bool { return isset($this->fields[$name]); }
    public function __call(string $name, array $arguments): mixed { return $this->fields[lcfirst(substr($name, 3))]; }
}

final class Sale extends Record {}
final class Refund extends Record {}

final class Journal implements Iterator, Countable
{
    private int $position = 0;

    public function __construct(private array $records) {}
    public function count(): int { return count($this->records); }
    public function current(): Record { return $this->records[$this->position]; }
    public function key(): int { return $this->position; }
    public function next(): void { $this->position++; }
    public function rewind(): void { $this->position = 0; }
    public function valid(): bool { return $this->position < count($this); }
}

bench(
    fn (BenchRandom $r, int $scale) => array_map(
        fn () => [$r->below(40), $r->below(90000), $r->pick(['EUR', 'GBP', 'JPY']), $r->below(5)],
        range(1, 20000 * $scale),
    ),
    function (array $rows) {
        $journal = new Journal(array_map(fn ($row) => ($row[3] ? Sale::class : Refund::class)::of(
            account: $row[0],
            amount: new Money($row[1], Currency::from($row[2])),
            fee: $row[3] > 2 ? new Money(cents: 30) : null,
        ), $rows));
        $balances = [];
        $show = strval(...);
        for ($pass = 0; $pass < 3; $pass++) {
            foreach ($journal as $record) {
                $parts = $record instanceof Sale ? [$record->amount, $record->fee ?? new Money()] : [];
                $balances[$record->getAccount()] = ($balances[$record->account] ?? new Money())->plus(...$parts);
            }
        }
        return implode(', ', array_map($show, $balances));
    },
);
