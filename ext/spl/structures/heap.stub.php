<?php

#[Kiln\Native]
abstract class SplHeap implements Iterator, Countable
{
    #[Kiln\Tentative] public function extract(): mixed {}
    #[Kiln\Tentative] public function insert(mixed $value): true {}
    #[Kiln\Tentative] public function top(): mixed {}
    #[Kiln\Tentative, Kiln\Leaf] public function count(): int {}
    #[Kiln\Tentative, Kiln\Leaf] public function isEmpty(): bool {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function key(): int {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function recoverFromCorruption(): true {}
    #[Kiln\Tentative] abstract protected function compare(mixed $value1, mixed $value2): int;
    #[Kiln\Tentative] public function isCorrupted(): bool {}
    #[Kiln\Tentative] public function __debugInfo(): array {}
    #[Kiln\Tentative] public function __serialize(): array {}
    #[Kiln\Tentative] public function __unserialize(array $data): void {}
}

class SplMinHeap extends SplHeap
{
    #[Kiln\Tentative] protected function compare(mixed $value1, mixed $value2): int {}
}

class SplMaxHeap extends SplHeap
{
    #[Kiln\Tentative] protected function compare(mixed $value1, mixed $value2): int {}
}

#[Kiln\Native]
class SplPriorityQueue implements Iterator, Countable
{
    public const int EXTR_BOTH = 3;
    public const int EXTR_PRIORITY = 2;
    public const int EXTR_DATA = 1;

    #[Kiln\Alias('SplMaxHeap::compare')]
    #[Kiln\Tentative] public function compare(mixed $priority1, mixed $priority2): int {}
    #[Kiln\Tentative] public function insert(mixed $value, mixed $priority): true {}
    #[Kiln\Tentative] public function setExtractFlags(int $flags): int {}
    #[Kiln\Alias('SplHeap::top')]
    #[Kiln\Tentative] public function top(): mixed {}
    #[Kiln\Alias('SplHeap::extract')]
    #[Kiln\Tentative] public function extract(): mixed {}
    #[Kiln\Alias('SplHeap::count')]
    #[Kiln\Tentative, Kiln\Leaf] public function count(): int {}
    #[Kiln\Alias('SplHeap::isEmpty')]
    #[Kiln\Tentative, Kiln\Leaf] public function isEmpty(): bool {}
    #[Kiln\Alias('SplHeap::rewind')]
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Alias('SplHeap::current')]
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Alias('SplHeap::key')]
    #[Kiln\Tentative] public function key(): int {}
    #[Kiln\Alias('SplHeap::next')]
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Alias('SplHeap::valid')]
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Alias('SplHeap::recoverFromCorruption')]
    #[Kiln\Tentative] public function recoverFromCorruption(): true {}
    #[Kiln\Alias('SplHeap::isCorrupted')]
    #[Kiln\Tentative] public function isCorrupted(): bool {}
    #[Kiln\Tentative] public function getExtractFlags(): int {}
    #[Kiln\Alias('SplHeap::__debugInfo')]
    #[Kiln\Tentative] public function __debugInfo(): array {}
    #[Kiln\Alias('SplHeap::__serialize')]
    #[Kiln\Tentative] public function __serialize(): array {}
    #[Kiln\Alias('SplHeap::__unserialize')]
    #[Kiln\Tentative] public function __unserialize(array $data): void {}
}
