<?php

class PharException extends Exception
{
}

class Phar extends RecursiveDirectoryIterator implements Countable, ArrayAccess
{
    public const int BZ2 = 8192;
    public const int GZ = 4096;
    public const int NONE = 0;
    public const int PHAR = 1;
    public const int TAR = 2;
    public const int ZIP = 3;
    public const int COMPRESSED = 61440;
    public const int PHP = 0;
    public const int PHPS = 1;
    public const int MD5 = 1;
    public const int OPENSSL = 16;
    public const int OPENSSL_SHA256 = 17;
    public const int OPENSSL_SHA512 = 18;
    public const int SHA1 = 2;
    public const int SHA256 = 3;
    public const int SHA512 = 4;
    public function __construct(#[Kiln\Path] string $filename, int $flags = FilesystemIterator::SKIP_DOTS | FilesystemIterator::UNIX_PATHS, #[Kiln\Path] ?string $alias = null) {}
    public function __destruct() {}
    #[Kiln\Tentative] public function addEmptyDir(#[Kiln\Path] string $directory): void {}
    #[Kiln\Tentative] public function addFile(#[Kiln\Path] string $filename, #[Kiln\Path] ?string $localName = null): void {}
    #[Kiln\Tentative] public function addFromString(#[Kiln\Path] string $localName, string $contents): void {}
    #[Kiln\Tentative] public function buildFromDirectory(#[Kiln\Path] string $directory, string $pattern = ""): array {}
    #[Kiln\Tentative] public function buildFromIterator(Traversable $iterator, ?string $baseDirectory = null): array {}
    #[Kiln\Tentative] public function compressFiles(int $compression): void {}
    #[Kiln\Tentative] public function decompressFiles(): true {}
    #[Kiln\Tentative] public function compress(int $compression, ?string $extension = null): ?Phar {}
    #[Kiln\Tentative] public function decompress(?string $extension = null): ?Phar {}
    #[Kiln\Tentative] public function convertToExecutable(?int $format = null, ?int $compression = null, ?string $extension = null): ?Phar {}
    #[Kiln\Tentative] public function convertToData(?int $format = null, ?int $compression = null, ?string $extension = null): ?PharData {}
    #[Kiln\Tentative] public function copy(#[Kiln\Path] string $from, #[Kiln\Path] string $to): true {}
    #[Kiln\Tentative] public function count(int $mode = COUNT_NORMAL): int {}
    #[Kiln\Tentative] public function delete(#[Kiln\Path] string $localName): true {}
    #[Kiln\Tentative] public function delMetadata(): true {}
    #[Kiln\Tentative] public function extractTo(#[Kiln\Path] string $directory, array|string|null $files = null, bool $overwrite = false): bool {}
    #[Kiln\Tentative] public function getAlias(): ?string {}
    #[Kiln\Tentative] public function getPath(): string {}
    #[Kiln\Tentative] public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Kiln\Tentative] public function getModified(): bool {}
    #[Kiln\Tentative] public function getSignature(): array|false {}
    #[Kiln\Tentative] public function getStub(): string {}
    #[Kiln\Tentative] public function getVersion(): string {}
    #[Kiln\Tentative] public function hasMetadata(): bool {}
    #[Kiln\Tentative] public function isBuffering(): bool {}
    #[Kiln\Tentative] public function isCompressed(): int|false {}
    #[Kiln\Tentative] public function isFileFormat(int $format): bool {}
    #[Kiln\Tentative] public function isWritable(): bool {}
    #[Kiln\Tentative] public function offsetExists($localName): bool {}
    #[Kiln\Tentative] public function offsetGet($localName): SplFileInfo {}
    #[Kiln\Tentative] public function offsetSet($localName, $value): void {}
    #[Kiln\Tentative] public function offsetUnset($localName): void {}
    #[Kiln\Tentative] public function setAlias(#[Kiln\Path] string $alias): true {}
    #[Kiln\Tentative] public function setDefaultStub(#[Kiln\Path] ?string $index = null, #[Kiln\Path] ?string $webIndex = null): true {}
    #[Kiln\Tentative] public function setMetadata(mixed $metadata): void {}
    #[Kiln\Tentative] public function setSignatureAlgorithm(int $algo, ?string $privateKey = null): void {}
    #[Kiln\Tentative] public function setStub($stub, int $length = UNKNOWN): true {}
    #[Kiln\Tentative] public function startBuffering(): void {}
    #[Kiln\Tentative] public function stopBuffering(): void {}
    final public static function apiVersion(): string {}
    final public static function canCompress(int $compression = 0): bool {}
    final public static function canWrite(): bool {}
    final public static function createDefaultStub(#[Kiln\Path] ?string $index = null, #[Kiln\Path] ?string $webIndex = null): string {}
    final public static function getSupportedCompression(): array {}
    final public static function getSupportedSignatures(): array {}
    final public static function interceptFileFuncs(): void {}
    final public static function isValidPharFilename(#[Kiln\Path] string $filename, bool $executable = true): bool {}
    final public static function loadPhar(#[Kiln\Path] string $filename, #[Kiln\Path] ?string $alias = null): bool {}
    final public static function mapPhar(#[Kiln\Path] ?string $alias = null, int $offset = 0): bool {}
    final public static function running(bool $returnPhar = true): string {}
    final public static function mount(#[Kiln\Path] string $pharPath, #[Kiln\Path] string $externalPath): void {}
    final public static function mungServer(array $variables): void {}
    final public static function unlinkArchive(#[Kiln\Path] string $filename): true {}
    final public static function webPhar(#[Kiln\Path] ?string $alias = null, #[Kiln\Path] ?string $index = null, ?string $fileNotFoundScript = null, array $mimeTypes = [], ?callable $rewrite = null): void {}
}

class PharData extends RecursiveDirectoryIterator implements Countable, ArrayAccess
{
    public function __construct(#[Kiln\Path] string $filename, int $flags = FilesystemIterator::SKIP_DOTS | FilesystemIterator::UNIX_PATHS, #[Kiln\Path] ?string $alias = null, int $format = 0) {}
    #[Kiln\Alias('Phar::__destruct')]
    public function __destruct() {}
    #[Kiln\Alias('Phar::addEmptyDir')]
    #[Kiln\Tentative] public function addEmptyDir(#[Kiln\Path] string $directory): void {}
    #[Kiln\Alias('Phar::addFile')]
    #[Kiln\Tentative] public function addFile(#[Kiln\Path] string $filename, #[Kiln\Path] ?string $localName = null): void {}
    #[Kiln\Alias('Phar::addFromString')]
    #[Kiln\Tentative] public function addFromString(#[Kiln\Path] string $localName, string $contents): void {}
    #[Kiln\Alias('Phar::buildFromDirectory')]
    #[Kiln\Tentative] public function buildFromDirectory(#[Kiln\Path] string $directory, string $pattern = ""): array {}
    #[Kiln\Alias('Phar::buildFromIterator')]
    #[Kiln\Tentative] public function buildFromIterator(Traversable $iterator, ?string $baseDirectory = null): array {}
    #[Kiln\Alias('Phar::compressFiles')]
    #[Kiln\Tentative] public function compressFiles(int $compression): void {}
    #[Kiln\Alias('Phar::decompressFiles')]
    #[Kiln\Tentative] public function decompressFiles(): true {}
    #[Kiln\Alias('Phar::compress')]
    #[Kiln\Tentative] public function compress(int $compression, ?string $extension = null): ?PharData {}
    #[Kiln\Alias('Phar::decompress')]
    #[Kiln\Tentative] public function decompress(?string $extension = null): ?PharData {}
    #[Kiln\Alias('Phar::convertToExecutable')]
    #[Kiln\Tentative] public function convertToExecutable(?int $format = null, ?int $compression = null, ?string $extension = null): ?Phar {}
    #[Kiln\Alias('Phar::convertToData')]
    #[Kiln\Tentative] public function convertToData(?int $format = null, ?int $compression = null, ?string $extension = null): ?PharData {}
    #[Kiln\Alias('Phar::copy')]
    #[Kiln\Tentative] public function copy(#[Kiln\Path] string $from, #[Kiln\Path] string $to): true {}
    #[Kiln\Alias('Phar::count')]
    #[Kiln\Tentative] public function count(int $mode = COUNT_NORMAL): int {}
    #[Kiln\Alias('Phar::delete')]
    #[Kiln\Tentative] public function delete(#[Kiln\Path] string $localName): true {}
    #[Kiln\Alias('Phar::delMetadata')]
    #[Kiln\Tentative] public function delMetadata(): true {}
    #[Kiln\Alias('Phar::extractTo')]
    #[Kiln\Tentative] public function extractTo(#[Kiln\Path] string $directory, array|string|null $files = null, bool $overwrite = false): bool {}
    #[Kiln\Alias('Phar::getAlias')]
    #[Kiln\Tentative] public function getAlias(): ?string {}
    #[Kiln\Alias('Phar::getPath')]
    #[Kiln\Tentative] public function getPath(): string {}
    #[Kiln\Alias('Phar::getMetadata')]
    #[Kiln\Tentative] public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Kiln\Alias('Phar::getModified')]
    #[Kiln\Tentative] public function getModified(): bool {}
    #[Kiln\Alias('Phar::getSignature')]
    #[Kiln\Tentative] public function getSignature(): array|false {}
    #[Kiln\Alias('Phar::getStub')]
    #[Kiln\Tentative] public function getStub(): string {}
    #[Kiln\Alias('Phar::getVersion')]
    #[Kiln\Tentative] public function getVersion(): string {}
    #[Kiln\Alias('Phar::hasMetadata')]
    #[Kiln\Tentative] public function hasMetadata(): bool {}
    #[Kiln\Alias('Phar::isBuffering')]
    #[Kiln\Tentative] public function isBuffering(): bool {}
    #[Kiln\Alias('Phar::isCompressed')]
    #[Kiln\Tentative] public function isCompressed(): int|false {}
    #[Kiln\Alias('Phar::isFileFormat')]
    #[Kiln\Tentative] public function isFileFormat(int $format): bool {}
    #[Kiln\Alias('Phar::isWritable')]
    #[Kiln\Tentative] public function isWritable(): bool {}
    #[Kiln\Alias('Phar::offsetExists')]
    #[Kiln\Tentative] public function offsetExists($localName): bool {}
    #[Kiln\Alias('Phar::offsetGet')]
    #[Kiln\Tentative] public function offsetGet($localName): SplFileInfo {}
    #[Kiln\Alias('Phar::offsetSet')]
    #[Kiln\Tentative] public function offsetSet($localName, $value): void {}
    #[Kiln\Alias('Phar::offsetUnset')]
    #[Kiln\Tentative] public function offsetUnset($localName): void {}
    #[Kiln\Alias('Phar::setAlias')]
    #[Kiln\Tentative] public function setAlias(#[Kiln\Path] string $alias): bool {}
    #[Kiln\Alias('Phar::setDefaultStub')]
    #[Kiln\Tentative] public function setDefaultStub(#[Kiln\Path] ?string $index = null, #[Kiln\Path] ?string $webIndex = null): bool {}
    #[Kiln\Alias('Phar::setMetadata')]
    #[Kiln\Tentative] public function setMetadata(mixed $metadata): void {}
    #[Kiln\Alias('Phar::setSignatureAlgorithm')]
    #[Kiln\Tentative] public function setSignatureAlgorithm(int $algo, ?string $privateKey = null): void {}
    #[Kiln\Alias('Phar::setStub')]
    public function setStub($stub, int $length = UNKNOWN): true {}
    #[Kiln\Alias('Phar::startBuffering')]
    #[Kiln\Tentative] public function startBuffering(): void {}
    #[Kiln\Alias('Phar::stopBuffering')]
    #[Kiln\Tentative] public function stopBuffering(): void {}
    #[Kiln\Alias('Phar::apiVersion')]
    final public static function apiVersion(): string {}
    #[Kiln\Alias('Phar::canCompress')]
    final public static function canCompress(int $compression = 0): bool {}
    #[Kiln\Alias('Phar::canWrite')]
    final public static function canWrite(): bool {}
    #[Kiln\Alias('Phar::createDefaultStub')]
    final public static function createDefaultStub(#[Kiln\Path] ?string $index = null, #[Kiln\Path] ?string $webIndex = null): string {}
    #[Kiln\Alias('Phar::getSupportedCompression')]
    final public static function getSupportedCompression(): array {}
    #[Kiln\Alias('Phar::getSupportedSignatures')]
    final public static function getSupportedSignatures(): array {}
    #[Kiln\Alias('Phar::interceptFileFuncs')]
    final public static function interceptFileFuncs(): void {}
    #[Kiln\Alias('Phar::isValidPharFilename')]
    final public static function isValidPharFilename(#[Kiln\Path] string $filename, bool $executable = true): bool {}
    #[Kiln\Alias('Phar::loadPhar')]
    final public static function loadPhar(#[Kiln\Path] string $filename, #[Kiln\Path] ?string $alias = null): bool {}
    #[Kiln\Alias('Phar::mapPhar')]
    final public static function mapPhar(#[Kiln\Path] ?string $alias = null, int $offset = 0): bool {}
    #[Kiln\Alias('Phar::running')]
    final public static function running(bool $returnPhar = true): string {}
    #[Kiln\Alias('Phar::mount')]
    final public static function mount(#[Kiln\Path] string $pharPath, #[Kiln\Path] string $externalPath): void {}
    #[Kiln\Alias('Phar::mungServer')]
    final public static function mungServer(array $variables): void {}
    #[Kiln\Alias('Phar::unlinkArchive')]
    final public static function unlinkArchive(#[Kiln\Path] string $filename): true {}
    #[Kiln\Alias('Phar::webPhar')]
    final public static function webPhar(#[Kiln\Path] ?string $alias = null, #[Kiln\Path] ?string $index = null, ?string $fileNotFoundScript = null, array $mimeTypes = [], ?callable $rewrite = null): void {}
}

class PharFileInfo extends SplFileInfo
{
    public function __construct(#[Kiln\Path] string $filename) {}
    #[Kiln\Alias('Phar::__destruct')]
    public function __destruct() {}
    #[Kiln\Tentative] public function chmod(int $perms): void {}
    #[Kiln\Tentative] public function compress(int $compression): true {}
    #[Kiln\Tentative] public function decompress(): true {}
    #[Kiln\Tentative] public function delMetadata(): true {}
    #[Kiln\Tentative] public function getCompressedSize(): int {}
    #[Kiln\Tentative] public function getCRC32(): int {}
    #[Kiln\Tentative] public function getContent(): string {}
    #[Kiln\Tentative] public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Kiln\Tentative] public function getPharFlags(): int {}
    #[Kiln\Tentative] public function hasMetadata(): bool {}
    #[Kiln\Tentative] public function isCompressed(?int $compression = null): bool {}
    #[Kiln\Tentative] public function isCRCChecked(): bool {}
    #[Kiln\Tentative] public function setMetadata(mixed $metadata): void {}
}
