<?php

class DirectoryIterator extends SplFileInfo implements SeekableIterator
{
    public function __construct(#[Kiln\Path] string $directory) {}
    #[Kiln\Tentative] public function getFilename(): string {}
    #[Kiln\Tentative] public function getExtension(): string {}
    #[Kiln\Tentative] public function getBasename(string $suffix = ""): string {}
    #[Kiln\Tentative] public function isDot(): bool {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function key(): mixed {}
    #[Kiln\Tentative] public function current(): mixed {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function seek(int $offset): void {}
    #[Kiln\Alias('DirectoryIterator::getFilename')]
    public function __toString(): string {}
}

class FilesystemIterator extends DirectoryIterator
{
    public const int CURRENT_MODE_MASK = 240;
    public const int CURRENT_AS_PATHNAME = 32;
    public const int CURRENT_AS_FILEINFO = 0;
    public const int CURRENT_AS_SELF = 16;
    public const int KEY_MODE_MASK = 3840;
    public const int KEY_AS_PATHNAME = 0;
    public const int FOLLOW_SYMLINKS = 16384;
    public const int KEY_AS_FILENAME = 256;
    public const int NEW_CURRENT_AND_KEY = 256;
    public const int OTHER_MODE_MASK = 28672;
    public const int SKIP_DOTS = 4096;
    public const int UNIX_PATHS = 8192;

    public function __construct(#[Kiln\Path] string $directory, int $flags = FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO | FilesystemIterator::SKIP_DOTS) {}
    #[Kiln\Alias('DirectoryIterator::rewind')]
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function key(): string {}
    #[Kiln\Tentative] public function current(): SplFileInfo|FilesystemIterator|string {}
    #[Kiln\Tentative] public function getFlags(): int {}
    #[Kiln\Tentative] public function setFlags(int $flags): void {}
}

class RecursiveDirectoryIterator extends FilesystemIterator implements RecursiveIterator
{
    #[Kiln\Alias('FilesystemIterator::__construct')]
    public function __construct(#[Kiln\Path] string $directory, int $flags = FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO) {}
    #[Kiln\Tentative] public function hasChildren(bool $allowLinks = false): bool {}
    #[Kiln\Tentative] public function getChildren(): RecursiveDirectoryIterator {}
    #[Kiln\Tentative] public function getSubPath(): string {}
    #[Kiln\Tentative] public function getSubPathname(): string {}
}

#[Kiln\Native]
class GlobIterator extends FilesystemIterator implements Countable
{
    public function __construct(#[Kiln\Path] string $pattern, int $flags = FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO) {}
    #[Kiln\Tentative] public function count(): int {}
}
