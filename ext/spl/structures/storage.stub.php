<?php

#[Kiln\Native]
class SplObjectStorage implements Countable, SeekableIterator, Serializable, ArrayAccess
{
    #[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetSet() instead')]
    #[Kiln\Tentative] public function attach(object $object, mixed $info = null): void {}
    #[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetUnset() instead')]
    #[Kiln\Tentative] public function detach(object $object): void {}
    #[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetExists() instead')]
    #[Kiln\Tentative] public function contains(object $object): bool {}
    #[Kiln\Tentative] public function addAll(SplObjectStorage $storage): int {}
    #[Kiln\Tentative] public function removeAll(SplObjectStorage $storage): int {}
    #[Kiln\Tentative] public function removeAllExcept(SplObjectStorage $storage): int {}
    #[Kiln\Tentative] public function getInfo(): mixed {}
    #[Kiln\Tentative] public function setInfo(mixed $info): void {}
    #[Kiln\Tentative] public function count(int $mode = COUNT_NORMAL): int {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function key(): int {}
    #[Kiln\Tentative] public function current(): object {}
    #[Kiln\Tentative] public function next(): void {}
    public function seek(int $offset): void {}
    #[Kiln\Tentative] public function unserialize(string $data): void {}
    #[Kiln\Tentative] public function serialize(): string {}
    #[Kiln\Tentative] public function offsetExists($object): bool {}
    #[Kiln\Tentative] public function offsetGet($object): mixed {}
    #[Kiln\Tentative] public function offsetSet($object, mixed $info = null): void {}
    #[Kiln\Tentative] public function offsetUnset($object): void {}
    #[Kiln\Tentative] public function getHash(object $object): string {}
    #[Kiln\Tentative] public function __serialize(): array {}
    #[Kiln\Tentative] public function __unserialize(array $data): void {}
    #[Kiln\Tentative] public function __debugInfo(): array {}
}

#[Kiln\Native]
class MultipleIterator implements Iterator
{
    public const int MIT_NEED_ANY = 0;
    public const int MIT_NEED_ALL = 1;
    public const int MIT_KEYS_NUMERIC = 0;
    public const int MIT_KEYS_ASSOC = 2;

    public function __construct(int $flags = MultipleIterator::MIT_NEED_ALL | MultipleIterator::MIT_KEYS_NUMERIC) {}
    #[Kiln\Tentative] public function getFlags(): int {}
    #[Kiln\Alias('MultipleIterator::__construct')]
    #[Kiln\Tentative] public function setFlags(int $flags): void {}
    #[Kiln\Tentative] public function attachIterator(Iterator $iterator, string|int|null $info = null): void {}
    #[Kiln\Alias('SplObjectStorage::detach')]
    #[Kiln\Tentative] public function detachIterator(Iterator $iterator): void {}
    #[Kiln\Alias('SplObjectStorage::contains')]
    #[Kiln\Tentative] public function containsIterator(Iterator $iterator): bool {}
    #[Kiln\Tentative] public function countIterators(): int {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function key(): array {}
    #[Kiln\Tentative] public function current(): array {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Alias('SplObjectStorage::__debugInfo')]
    #[Kiln\Tentative] public function __debugInfo(): array {}
}
