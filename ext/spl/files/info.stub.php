<?php

#[Kiln\Native, Kiln\NotSerializable]
class SplFileInfo implements Stringable
{
    public function __construct(#[Kiln\Path] string $filename) {}
    #[Kiln\Tentative] public function getPath(): string {}
    #[Kiln\Tentative] public function getFilename(): string {}
    #[Kiln\Tentative] public function getExtension(): string {}
    #[Kiln\Tentative] public function getBasename(string $suffix = ""): string {}
    #[Kiln\Tentative] public function getPathname(): string {}
    #[Kiln\Tentative] public function getPerms(): int|false {}
    #[Kiln\Tentative] public function getInode(): int|false {}
    #[Kiln\Tentative] public function getSize(): int|false {}
    #[Kiln\Tentative] public function getOwner(): int|false {}
    #[Kiln\Tentative] public function getGroup(): int|false {}
    #[Kiln\Tentative] public function getATime(): int|false {}
    #[Kiln\Tentative] public function getMTime(): int|false {}
    #[Kiln\Tentative] public function getCTime(): int|false {}
    #[Kiln\Tentative] public function getType(): string|false {}
    #[Kiln\Tentative] public function isWritable(): bool {}
    #[Kiln\Tentative] public function isReadable(): bool {}
    #[Kiln\Tentative] public function isExecutable(): bool {}
    #[Kiln\Tentative] public function isFile(): bool {}
    #[Kiln\Tentative] public function isDir(): bool {}
    #[Kiln\Tentative] public function isLink(): bool {}
    #[Kiln\Tentative] public function getLinkTarget(): string|false {}
    #[Kiln\Tentative] public function getRealPath(): string|false {}
    #[Kiln\Tentative] public function getFileInfo(?string $class = null): SplFileInfo {}
    #[Kiln\Tentative] public function getPathInfo(?string $class = null): ?SplFileInfo {}
    #[Kiln\Tentative] public function openFile(string $mode = "r", bool $useIncludePath = false, #[Kiln\Resource] $context = null): SplFileObject {}
    #[Kiln\Tentative] public function setFileClass(string $class = SplFileObject::class): void {}
    #[Kiln\Tentative] public function setInfoClass(string $class = SplFileInfo::class): void {}
    #[Kiln\Alias('SplFileInfo::getPathname')]
    public function __toString(): string {}
    #[Kiln\Tentative] public function __debugInfo(): array {}
    #[Deprecated(since: '8.2')]
    final public function _bad_state_ex(): void {}
}
