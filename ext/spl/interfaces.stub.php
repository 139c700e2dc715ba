<?php

interface RecursiveIterator extends Iterator
{
    #[Kiln\Tentative] public function hasChildren(): bool;
    #[Kiln\Tentative] public function getChildren(): ?RecursiveIterator;
}

interface OuterIterator extends Iterator
{
    #[Kiln\Tentative] public function getInnerIterator(): ?Iterator;
}

interface SeekableIterator extends Iterator
{
    #[Kiln\Tentative] public function seek(int $offset): void;
}

interface SplObserver
{
    #[Kiln\Tentative] public function update(SplSubject $subject): void;
}

interface SplSubject
{
    #[Kiln\Tentative] public function attach(SplObserver $observer): void;
    #[Kiln\Tentative] public function detach(SplObserver $observer): void;
    #[Kiln\Tentative] public function notify(): void;
}
