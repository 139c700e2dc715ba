<?php

#[Kiln\Native]
class SplFileObject extends SplFileInfo implements RecursiveIterator, SeekableIterator
{
    public const int DROP_NEW_LINE = 1;
    public const int READ_AHEAD = 2;
    public const int SKIP_EMPTY = 4;
    public const int READ_CSV = 8;

    public function __construct(#[Kiln\Path] string $filename, string $mode = "r", bool $useIncludePath = false, #[Kiln\Resource] $context = null) {}
    #[Kiln\Tentative] public function rewind(): void {}
    #[Kiln\Tentative] public function eof(): bool {}
    #[Kiln\Tentative] public function valid(): bool {}
    #[Kiln\Tentative] public function fgets(): string {}
    #[Kiln\Tentative] public function fread(int $length): string|false {}
    #[Kiln\Tentative] public function fgetcsv(string $separator = ",", string $enclosure = "\"", string $escape = "\\"): array|false {}
    #[Kiln\Tentative] public function fputcsv(array $fields, string $separator = ",", string $enclosure = "\"", string $escape = "\\", string $eol = "\n"): int|false {}
    #[Kiln\Tentative] public function setCsvControl(string $separator = ",", string $enclosure = "\"", string $escape = "\\"): void {}
    #[Kiln\Tentative] public function getCsvControl(): array {}
    #[Kiln\Tentative] public function flock(int $operation, &$wouldBlock = null): bool {}
    #[Kiln\Tentative] public function fflush(): bool {}
    #[Kiln\Tentative] public function ftell(): int|false {}
    #[Kiln\Tentative] public function fseek(int $offset, int $whence = SEEK_SET): int {}
    #[Kiln\Tentative] public function fgetc(): string|false {}
    #[Kiln\Tentative] public function fpassthru(): int {}
    #[Kiln\Tentative] public function fscanf(string $format, mixed &...$vars): array|int|null {}
    #[Kiln\Tentative] public function fwrite(string $data, ?int $length = null): int|false {}
    #[Kiln\Tentative] public function fstat(): array {}
    #[Kiln\Tentative] public function ftruncate(int $size): bool {}
    #[Kiln\Tentative] public function current(): array|string|false {}
    #[Kiln\Tentative] public function key(): int {}
    #[Kiln\Tentative] public function next(): void {}
    #[Kiln\Tentative] public function setFlags(int $flags): void {}
    #[Kiln\Tentative] public function getFlags(): int {}
    #[Kiln\Tentative] public function setMaxLineLen(int $maxLength): void {}
    #[Kiln\Tentative] public function getMaxLineLen(): int {}
    #[Kiln\Tentative] public function hasChildren(): false {}
    #[Kiln\Tentative] public function getChildren(): null {}
    #[Kiln\Tentative] public function seek(int $line): void {}
    #[Kiln\Alias('SplFileObject::fgets')]
    #[Kiln\Tentative] public function getCurrentLine(): string {}
    public function __toString(): string {}
}

class SplTempFileObject extends SplFileObject
{
    public function __construct(int $maxMemory = 2 * 1024 * 1024) {}
}
