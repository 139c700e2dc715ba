<?php

#[Kiln\Native]
class SplDoublyLinkedList implements Iterator, Countable, ArrayAccess, Serializable
{
    public const int IT_MODE_LIFO = 2;
    public const int IT_MODE_FIFO = 0;
    public const int IT_MODE_DELETE = 1;
    public const int IT_MODE_KEEP = 0;

    #[Kiln\Tentative] public function add(int $index, mixed $value): void {}
    #[Kiln\Tentative] public function pop(): mixed {}
    #[Kiln\Tentative] public function shift(): mixed {}
    #[Kiln\Tentative] public function push(mixed $value): void {}
    #[Kiln\Tentative] public function unshift(mixed $value): void {}
    #[Kiln\Tentative] public function top(): mixed {}
    #[Kiln\Tentative] public function bottom(): mixed {}
    #[Kiln\Tentative] public function __debugInfo(): array {}
    #[Kiln\Tentative, Kiln\Leaf] public function count(): int {}
    #[Kiln\Tentative] public function isEmpty(): bool {}
    #[Kiln\Tentative] public function setIteratorMode(int $mode): int {}
    #[Kiln\Tentative] public function getIteratorMode(): int {}
    #[Kiln\Tentative] public function offsetExists($index): bool {}
    #[Kiln\Tentative] public function offsetGet($index): mixed {}
    #[Kiln\Tentative] public function offsetSet($index, mixed $value): void {}
    #[Kiln\Tentative] public function offsetUnset($index): void {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function key(): int {}
    #[Kiln\Tentative] public function prev(): void {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function unserialize(string $data): void {}
    #[Kiln\Tentative] public function serialize(): string {}
    #[Kiln\Tentative] public function __serialize(): array {}
    #[Kiln\Tentative] public function toArray(): array {}
    #[Kiln\Tentative] public function __unserialize(array $data): void {}
}

class SplQueue extends SplDoublyLinkedList
{
    #[Kiln\Alias('SplDoublyLinkedList::push')]
    #[Kiln\Tentative] public function enqueue(mixed $value): void {}
    #[Kiln\Alias('SplDoublyLinkedList::shift')]
    #[Kiln\Tentative] public function dequeue(): mixed {}
}

class SplStack extends SplDoublyLinkedList
{
}
