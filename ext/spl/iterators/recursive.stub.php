<?php

#[Kiln\Native]
class RecursiveIteratorIterator implements OuterIterator
{
    public const int LEAVES_ONLY = 0;
    public const int SELF_FIRST = 1;
    public const int CHILD_FIRST = 2;
    public const int CATCH_GET_CHILD = 16;

    public function __construct(Traversable $iterator, int $mode = RecursiveIteratorIterator::LEAVES_ONLY, int $flags = 0) {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function key(): mixed {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function getDepth(): int {}
    #[Kiln\Tentative] public function getSubIterator(?int $level = null): ?RecursiveIterator {}
    #[Kiln\Tentative] public function getInnerIterator(): RecursiveIterator {}
    #[Kiln\Tentative] public function beginIteration(): void {}
    #[Kiln\Alias('RecursiveIteratorIterator::beginIteration')]
    #[Kiln\Tentative] public function endIteration(): void {}
    #[Kiln\Tentative] public function callHasChildren(): bool {}
    #[Kiln\Tentative] public function callGetChildren(): ?RecursiveIterator {}
    #[Kiln\Alias('RecursiveIteratorIterator::beginIteration')]
    #[Kiln\Tentative] public function beginChildren(): void {}
    #[Kiln\Alias('RecursiveIteratorIterator::beginIteration')]
    #[Kiln\Tentative] public function endChildren(): void {}
    #[Kiln\Alias('RecursiveIteratorIterator::beginIteration')]
    #[Kiln\Tentative] public function nextElement(): void {}
    #[Kiln\Tentative] public function setMaxDepth(int $maxDepth = -1): void {}
    #[Kiln\Tentative] public function getMaxDepth(): int|false {}
}

class RecursiveTreeIterator extends RecursiveIteratorIterator
{
    public const int BYPASS_CURRENT = 4;
    public const int BYPASS_KEY = 8;
    public const int PREFIX_LEFT = 0;
    public const int PREFIX_MID_HAS_NEXT = 1;
    public const int PREFIX_MID_LAST = 2;
    public const int PREFIX_END_HAS_NEXT = 3;
    public const int PREFIX_END_LAST = 4;
    public const int PREFIX_RIGHT = 5;

    public function __construct(RecursiveIterator|IteratorAggregate $iterator, int $flags = RecursiveTreeIterator::BYPASS_KEY, int $cachingIteratorFlags = CachingIterator::CATCH_GET_CHILD, int $mode = RecursiveTreeIterator::SELF_FIRST) {}
    #[Kiln\Tentative] public function key(): mixed {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function getPrefix(): string {}
    #[Kiln\Tentative] public function setPostfix(string $postfix): void {}
    #[Kiln\Tentative] public function setPrefixPart(int $part, string $value): void {}
    #[Kiln\Tentative] public function getEntry(): string {}
    #[Kiln\Tentative] public function getPostfix(): string {}
}
