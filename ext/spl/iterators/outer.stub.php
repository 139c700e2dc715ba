<?php

#[Kiln\Native]
class IteratorIterator implements OuterIterator
{
    public function __construct(Traversable $iterator, ?string $class = null) {}
    #[Kiln\Tentative] public function getInnerIterator(): ?Iterator {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function key(): mixed {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function next(): void {}
}

abstract class FilterIterator extends IteratorIterator
{
    #[Kiln\Tentative] abstract public function accept(): bool;
    #[Kiln\Alias('InfiniteIterator::__construct')]
    public function __construct(Iterator $iterator) {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function next(): void {}
}

class CallbackFilterIterator extends FilterIterator
{
    public function __construct(Iterator $iterator, callable $callback) {}
    #[Kiln\Tentative] public function accept(): bool {}
}

class RecursiveCallbackFilterIterator extends CallbackFilterIterator implements RecursiveIterator
{
    #[Kiln\Alias('CallbackFilterIterator::__construct')]
    public function __construct(RecursiveIterator $iterator, callable $callback) {}
    #[Kiln\Alias('RecursiveFilterIterator::hasChildren')]
    #[Kiln\Tentative] public function hasChildren(): bool {}
    #[Kiln\Tentative] public function getChildren(): RecursiveCallbackFilterIterator {}
}

abstract class RecursiveFilterIterator extends FilterIterator implements RecursiveIterator
{
    #[Kiln\Alias('InfiniteIterator::__construct')]
    public function __construct(RecursiveIterator $iterator) {}
    #[Kiln\Tentative] public function hasChildren(): bool {}
    #[Kiln\Tentative] public function getChildren(): ?RecursiveFilterIterator {}
}

class ParentIterator extends RecursiveFilterIterator
{
    #[Kiln\Alias('InfiniteIterator::__construct')]
    public function __construct(RecursiveIterator $iterator) {}
    #[Kiln\Alias('RecursiveFilterIterator::hasChildren')]
    #[Kiln\Tentative] public function accept(): bool {}
}

class LimitIterator extends IteratorIterator
{
    public function __construct(Iterator $iterator, int $offset = 0, int $limit = -1) {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function seek(int $offset): int {}
    #[Kiln\Tentative] public function getPosition(): int {}
}

class InfiniteIterator extends IteratorIterator
{
    public function __construct(Iterator $iterator) {}
    #[Kiln\Tentative] public function next(): void {}
}

class NoRewindIterator extends IteratorIterator
{
    #[Kiln\Alias('InfiniteIterator::__construct')]
    public function __construct(Iterator $iterator) {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function key(): mixed {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function next(): void {}
}

class AppendIterator extends IteratorIterator
{
    public function __construct() {}
    #[Kiln\Tentative] public function append(Iterator $iterator): void {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Alias('IteratorIterator::valid')]
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function getIteratorIndex(): ?int {}
    #[Kiln\Tentative] public function getArrayIterator(): ArrayIterator {}
}

class EmptyIterator implements Iterator
{
    #[Kiln\Tentative] public function current(): never {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function key(): never {}
    #[Kiln\Tentative] public function valid(): false {}
    #[Kiln\Alias('EmptyIterator::next')]
    #[Kiln\Tentative] public function rewind(): void {}
}
