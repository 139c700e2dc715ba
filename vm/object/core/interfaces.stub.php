<?php

#[AllowDynamicProperties]
class stdClass {}

interface Traversable {}

interface IteratorAggregate extends Traversable
{
    #[Kiln\Tentative] public function getIterator(): Traversable;
}

interface Iterator extends Traversable
{
    #[Kiln\Tentative] public function current(): mixed;
    #[Kiln\Tentative] public function next(): void;
    #[Kiln\Tentative] public function key(): mixed;
    #[Kiln\Tentative] public function valid(): bool;
    #[Kiln\Tentative] public function rewind(): void;
}

interface Serializable
{
    public function serialize();
    public function unserialize(string $data);
}

interface ArrayAccess
{
    #[Kiln\Tentative] public function offsetExists(mixed $offset): bool;
    #[Kiln\Tentative] public function offsetGet(mixed $offset): mixed;
    #[Kiln\Tentative] public function offsetSet(mixed $offset, mixed $value): void;
    #[Kiln\Tentative] public function offsetUnset(mixed $offset): void;
}

interface Countable
{
    #[Kiln\Tentative] public function count(): int;
}

interface Stringable
{
    public function __toString(): string;
}

interface UnitEnum
{
    public static function cases(): array;
}

interface BackedEnum extends UnitEnum
{
    public static function from(int|string $value): static;
    public static function tryFrom(int|string $value): ?static;
}

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class InternalIterator implements Iterator
{
    private function __construct() {}
    public function current(): mixed {}
    public function key(): mixed {}
    public function next(): void {}
    public function valid(): bool {}
    public function rewind(): void {}
}
