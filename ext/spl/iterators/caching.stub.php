<?php

class CachingIterator extends IteratorIterator implements ArrayAccess, Countable, Stringable
{
    public const int CALL_TOSTRING = 1;
    public const int CATCH_GET_CHILD = 16;
    public const int TOSTRING_USE_KEY = 2;
    public const int TOSTRING_USE_CURRENT = 4;
    public const int TOSTRING_USE_INNER = 8;
    public const int FULL_CACHE = 256;

    public function __construct(Iterator $iterator, int $flags = CachingIterator::CALL_TOSTRING) {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function hasNext(): bool {}
    public function __toString(): string {}
    #[Kiln\Tentative] public function getFlags(): int {}
    #[Kiln\Tentative] public function setFlags(int $flags): void {}
    #[Kiln\Tentative] public function offsetGet($key): mixed {}
    #[Kiln\Tentative] public function offsetSet($key, mixed $value): void {}
    #[Kiln\Tentative] public function offsetUnset($key): void {}
    #[Kiln\Tentative] public function offsetExists($key): bool {}
    #[Kiln\Tentative] public function getCache(): array {}
    #[Kiln\Tentative] public function count(): int {}
}

class RecursiveCachingIterator extends CachingIterator implements RecursiveIterator
{
    #[Kiln\Alias('CachingIterator::__construct')]
    public function __construct(Iterator $iterator, int $flags = RecursiveCachingIterator::CALL_TOSTRING) {}
    #[Kiln\Tentative] public function hasChildren(): bool {}
    #[Kiln\Tentative] public function getChildren(): ?RecursiveCachingIterator {}
}
