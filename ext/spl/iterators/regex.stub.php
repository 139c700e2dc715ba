<?php

class RegexIterator extends FilterIterator
{
    public const int USE_KEY = 1;
    public const int INVERT_MATCH = 2;
    public const int MATCH = 0;
    public const int GET_MATCH = 1;
    public const int ALL_MATCHES = 2;
    public const int SPLIT = 3;
    public const int REPLACE = 4;
    public ?string $replacement = null;

    public function __construct(Iterator $iterator, string $pattern, int $mode = RegexIterator::MATCH, int $flags = 0, int $pregFlags = 0) {}
    #[Kiln\Tentative] public function accept(): bool {}
    #[Kiln\Tentative] public function getMode(): int {}
    #[Kiln\Tentative] public function setMode(int $mode): void {}
    #[Kiln\Tentative] public function getFlags(): int {}
    #[Kiln\Tentative] public function setFlags(int $flags): void {}
    #[Kiln\Tentative] public function getRegex(): string {}
    #[Kiln\Tentative] public function getPregFlags(): int {}
    #[Kiln\Tentative] public function setPregFlags(int $pregFlags): void {}
}

class RecursiveRegexIterator extends RegexIterator implements RecursiveIterator
{
    #[Kiln\Alias('RegexIterator::__construct')]
    public function __construct(RecursiveIterator $iterator, string $pattern, int $mode = RecursiveRegexIterator::MATCH, int $flags = 0, int $pregFlags = 0) {}
    #[Kiln\Tentative] public function accept(): bool {}
    #[Kiln\Alias('RecursiveFilterIterator::hasChildren')]
    #[Kiln\Tentative] public function hasChildren(): bool {}
    #[Kiln\Tentative] public function getChildren(): RecursiveRegexIterator {}
}
