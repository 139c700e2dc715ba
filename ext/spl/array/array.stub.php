<?php

#[Kiln\Native]
class ArrayObject implements IteratorAggregate, ArrayAccess, Serializable, Countable
{
    public const int STD_PROP_LIST = 1;
    public const int ARRAY_AS_PROPS = 2;

    public function __construct(object|array $array = [], int $flags = 0, string $iteratorClass = ArrayIterator::class) {}
    #[Kiln\Tentative] public function offsetExists(mixed $key): bool {}
    #[Kiln\Tentative] public function offsetGet(mixed $key): mixed {}
    #[Kiln\Tentative] public function offsetSet(mixed $key, mixed $value): void {}
    #[Kiln\Tentative] public function offsetUnset(mixed $key): void {}
    #[Kiln\Tentative] public function append(mixed $value): void {}
    #[Kiln\Tentative] public function getArrayCopy(): array {}
    #[Kiln\Tentative] public function count(): int {}
    #[Kiln\Tentative] public function getFlags(): int {}
    #[Kiln\Tentative] public function setFlags(int $flags): void {}
    #[Kiln\Tentative] public function asort(int $flags = SORT_REGULAR): true {}
    #[Kiln\Tentative] public function ksort(int $flags = SORT_REGULAR): true {}
    #[Kiln\Tentative] public function uasort(callable $callback): true {}
    #[Kiln\Tentative] public function uksort(callable $callback): true {}
    #[Kiln\Tentative] public function natsort(): true {}
    #[Kiln\Tentative] public function natcasesort(): true {}
    #[Kiln\Tentative] public function unserialize(string $data): void {}
    #[Kiln\Tentative] public function serialize(): string {}
    #[Kiln\Tentative] public function __serialize(): array {}
    #[Kiln\Tentative] public function __unserialize(array $data): void {}
    #[Kiln\Tentative] public function getIterator(): Iterator {}
    #[Kiln\Tentative] public function exchangeArray(object|array $array): array {}
    #[Kiln\Tentative] public function setIteratorClass(string $iteratorClass): void {}
    #[Kiln\Tentative] public function getIteratorClass(): string {}
    #[Kiln\Tentative] public function __debugInfo(): array {}
}

#[Kiln\Native]
class ArrayIterator implements SeekableIterator, ArrayAccess, Serializable, Countable
{
    public const int STD_PROP_LIST = 1;
    public const int ARRAY_AS_PROPS = 2;

    public function __construct(object|array $array = [], int $flags = 0) {}
    #[Kiln\Alias('ArrayObject::offsetExists')]
    #[Kiln\Tentative] public function offsetExists(mixed $key): bool {}
    #[Kiln\Alias('ArrayObject::offsetGet')]
    #[Kiln\Tentative] public function offsetGet(mixed $key): mixed {}
    #[Kiln\Alias('ArrayObject::offsetSet')]
    #[Kiln\Tentative] public function offsetSet(mixed $key, mixed $value): void {}
    #[Kiln\Alias('ArrayObject::offsetUnset')]
    #[Kiln\Tentative] public function offsetUnset(mixed $key): void {}
    #[Kiln\Alias('ArrayObject::append')]
    #[Kiln\Tentative] public function append(mixed $value): void {}
    #[Kiln\Alias('ArrayObject::getArrayCopy')]
    #[Kiln\Tentative] public function getArrayCopy(): array {}
    #[Kiln\Alias('ArrayObject::count')]
    #[Kiln\Tentative] public function count(): int {}
    #[Kiln\Alias('ArrayObject::getFlags')]
    #[Kiln\Tentative] public function getFlags(): int {}
    #[Kiln\Alias('ArrayObject::setFlags')]
    #[Kiln\Tentative] public function setFlags(int $flags): void {}
    #[Kiln\Alias('ArrayObject::asort')]
    #[Kiln\Tentative] public function asort(int $flags = SORT_REGULAR): true {}
    #[Kiln\Alias('ArrayObject::ksort')]
    #[Kiln\Tentative] public function ksort(int $flags = SORT_REGULAR): true {}
    #[Kiln\Alias('ArrayObject::uasort')]
    #[Kiln\Tentative] public function uasort(callable $callback): true {}
    #[Kiln\Alias('ArrayObject::uksort')]
    #[Kiln\Tentative] public function uksort(callable $callback): true {}
    #[Kiln\Alias('ArrayObject::natsort')]
    #[Kiln\Tentative] public function natsort(): true {}
    #[Kiln\Alias('ArrayObject::natcasesort')]
    #[Kiln\Tentative] public function natcasesort(): true {}
    #[Kiln\Alias('ArrayObject::unserialize')]
    #[Kiln\Tentative] public function unserialize(string $data): void {}
    #[Kiln\Alias('ArrayObject::serialize')]
    #[Kiln\Tentative] public function serialize(): string {}
    #[Kiln\Alias('ArrayObject::__serialize')]
    #[Kiln\Tentative] public function __serialize(): array {}
    #[Kiln\Alias('ArrayObject::__unserialize')]
    #[Kiln\Tentative] public function __unserialize(array $data): void {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function key(): string|int|null {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function seek(int $offset): void {}
    #[Kiln\Alias('ArrayObject::__debugInfo')]
    #[Kiln\Tentative] public function __debugInfo(): array {}
}

class RecursiveArrayIterator extends ArrayIterator implements RecursiveIterator
{
    public const int CHILD_ARRAYS_ONLY = 4;

    #[Kiln\Tentative] public function hasChildren(): bool {}
    #[Kiln\Tentative] public function getChildren(): ?RecursiveArrayIterator {}
}
