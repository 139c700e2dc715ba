<?php

#[\Deprecated(since: '8.0', message: 'use ZipArchive::open() instead')] function zip_open(#[Kiln\Path] string $filename) {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::close() instead')] function zip_close(#[Kiln\Resource] $zip): void {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')] function zip_read(#[Kiln\Resource] $zip) {}
#[\Deprecated(since: '8.0')] function zip_entry_open(#[Kiln\Resource] $zip_dp, #[Kiln\Resource] $zip_entry, string $mode = "rb"): bool {}
#[\Deprecated(since: '8.0')] function zip_entry_close(#[Kiln\Resource] $zip_entry): bool {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::getFromIndex() instead')] function zip_entry_read(#[Kiln\Resource] $zip_entry, int $len = 1024): string|false {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')] function zip_entry_name(#[Kiln\Resource] $zip_entry): string|false {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')] function zip_entry_compressedsize(#[Kiln\Resource] $zip_entry): int|false {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')] function zip_entry_filesize(#[Kiln\Resource] $zip_entry): int|false {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')] function zip_entry_compressionmethod(#[Kiln\Resource] $zip_entry): string|false {}

#[Kiln\Native]
class ZipArchive implements Countable
{
    public const int CREATE = 1;
    public const int EXCL = 2;
    public const int CHECKCONS = 4;
    public const int OVERWRITE = 8;
    public const int RDONLY = 16;
    public const int FL_NOCASE = 1;
    public const int FL_NODIR = 2;
    public const int FL_COMPRESSED = 4;
    public const int FL_UNCHANGED = 8;
    #[\Deprecated(since: '8.3')] public const int FL_RECOMPRESS = 16;
    public const int FL_ENCRYPTED = 32;
    public const int FL_OVERWRITE = 8192;
    public const int FL_LOCAL = 256;
    public const int FL_CENTRAL = 512;
    public const int FL_ENC_GUESS = 0;
    public const int FL_ENC_RAW = 64;
    public const int FL_ENC_STRICT = 128;
    public const int FL_ENC_UTF_8 = 2048;
    public const int FL_ENC_CP437 = 4096;
    public const int FL_OPEN_FILE_NOW = 1073741824;
    public const int CM_DEFAULT = -1;
    public const int CM_STORE = 0;
    public const int CM_SHRINK = 1;
    public const int CM_REDUCE_1 = 2;
    public const int CM_REDUCE_2 = 3;
    public const int CM_REDUCE_3 = 4;
    public const int CM_REDUCE_4 = 5;
    public const int CM_IMPLODE = 6;
    public const int CM_DEFLATE = 8;
    public const int CM_DEFLATE64 = 9;
    public const int CM_PKWARE_IMPLODE = 10;
    public const int CM_BZIP2 = 12;
    public const int CM_LZMA = 14;
    public const int CM_LZMA2 = 33;
    public const int CM_XZ = 95;
    public const int CM_TERSE = 18;
    public const int CM_LZ77 = 19;
    public const int CM_WAVPACK = 97;
    public const int CM_PPMD = 98;
    public const int ER_OK = 0;
    public const int ER_MULTIDISK = 1;
    public const int ER_RENAME = 2;
    public const int ER_CLOSE = 3;
    public const int ER_SEEK = 4;
    public const int ER_READ = 5;
    public const int ER_WRITE = 6;
    public const int ER_CRC = 7;
    public const int ER_ZIPCLOSED = 8;
    public const int ER_NOENT = 9;
    public const int ER_EXISTS = 10;
    public const int ER_OPEN = 11;
    public const int ER_TMPOPEN = 12;
    public const int ER_ZLIB = 13;
    public const int ER_MEMORY = 14;
    public const int ER_CHANGED = 15;
    public const int ER_COMPNOTSUPP = 16;
    public const int ER_EOF = 17;
    public const int ER_INVAL = 18;
    public const int ER_NOZIP = 19;
    public const int ER_INTERNAL = 20;
    public const int ER_INCONS = 21;
    public const int ER_REMOVE = 22;
    public const int ER_DELETED = 23;
    public const int ER_ENCRNOTSUPP = 24;
    public const int ER_RDONLY = 25;
    public const int ER_NOPASSWD = 26;
    public const int ER_WRONGPASSWD = 27;
    public const int ER_OPNOTSUPP = 28;
    public const int ER_INUSE = 29;
    public const int ER_TELL = 30;
    public const int ER_COMPRESSED_DATA = 31;
    public const int ER_CANCELLED = 32;
    public const int AFL_RDONLY = 2;
    public const int OPSYS_DOS = 0;
    public const int OPSYS_AMIGA = 1;
    public const int OPSYS_OPENVMS = 2;
    public const int OPSYS_UNIX = 3;
    public const int OPSYS_VM_CMS = 4;
    public const int OPSYS_ATARI_ST = 5;
    public const int OPSYS_OS_2 = 6;
    public const int OPSYS_MACINTOSH = 7;
    public const int OPSYS_Z_SYSTEM = 8;
    public const int OPSYS_CPM = 9;
    public const int OPSYS_WINDOWS_NTFS = 10;
    public const int OPSYS_MVS = 11;
    public const int OPSYS_VSE = 12;
    public const int OPSYS_ACORN_RISC = 13;
    public const int OPSYS_VFAT = 14;
    public const int OPSYS_ALTERNATE_MVS = 15;
    public const int OPSYS_BEOS = 16;
    public const int OPSYS_TANDEM = 17;
    public const int OPSYS_OS_400 = 18;
    public const int OPSYS_OS_X = 19;
    public const int OPSYS_DEFAULT = 3;
    public const int EM_NONE = 0;
    public const int EM_TRAD_PKWARE = 1;
    public const int EM_AES_128 = 257;
    public const int EM_AES_192 = 258;
    public const int EM_AES_256 = 259;
    public const int EM_UNKNOWN = 65535;
    #[Kiln\Computed] public const string LIBZIP_VERSION = UNKNOWN;
    public const int LENGTH_TO_END = 0;
    #[Kiln\Virtual] public int $lastId;
    #[Kiln\Virtual] public int $status;
    #[Kiln\Virtual] public int $statusSys;
    #[Kiln\Virtual] public int $numFiles;
    #[Kiln\Virtual] public string $filename;
    #[Kiln\Virtual] public string $comment;
    #[Kiln\Tentative] public function open(#[Kiln\Path] string $filename, int $flags = 0): int|bool {}
    #[Kiln\Tentative] public function setPassword(#[\SensitiveParameter] string $password): bool {}
    #[Kiln\Tentative] public function close(): bool {}
    #[Kiln\Tentative] public function count(): int {}
    #[Kiln\Tentative] public function getStatusString(): string {}
    public function clearError(): void {}
    #[Kiln\Tentative] public function addEmptyDir(string $dirname, int $flags = 0): bool {}
    #[Kiln\Tentative] public function addFromString(string $name, string $content, int $flags = ZipArchive::FL_OVERWRITE): bool {}
    #[Kiln\Tentative] public function addFile(#[Kiln\Path] string $filepath, string $entryname = "", int $start = 0, int $length = ZipArchive::LENGTH_TO_END, int $flags = ZipArchive::FL_OVERWRITE): bool {}
    #[Kiln\Tentative] public function replaceFile(#[Kiln\Path] string $filepath, int $index, int $start = 0, int $length = ZipArchive::LENGTH_TO_END, int $flags = 0): bool {}
    #[Kiln\Tentative] public function addGlob(#[Kiln\Path] string $pattern, int $flags = 0, array $options = []): array|false {}
    #[Kiln\Tentative] public function addPattern(string $pattern, #[Kiln\Path] string $path = ".", array $options = []): array|false {}
    #[Kiln\Tentative] public function renameIndex(int $index, string $new_name): bool {}
    #[Kiln\Tentative] public function renameName(string $name, string $new_name): bool {}
    #[Kiln\Tentative] public function setArchiveComment(string $comment): bool {}
    #[Kiln\Tentative] public function getArchiveComment(int $flags = 0): string|false {}
    public function setArchiveFlag(int $flag, int $value): bool {}
    public function getArchiveFlag(int $flag, int $flags = 0): int {}
    #[Kiln\Tentative] public function setCommentIndex(int $index, string $comment): bool {}
    #[Kiln\Tentative] public function setCommentName(string $name, string $comment): bool {}
    #[Kiln\Tentative] public function setMtimeIndex(int $index, int $timestamp, int $flags = 0): bool {}
    #[Kiln\Tentative] public function setMtimeName(string $name, int $timestamp, int $flags = 0): bool {}
    #[Kiln\Tentative] public function getCommentIndex(int $index, int $flags = 0): string|false {}
    #[Kiln\Tentative] public function getCommentName(string $name, int $flags = 0): string|false {}
    #[Kiln\Tentative] public function deleteIndex(int $index): bool {}
    #[Kiln\Tentative] public function deleteName(string $name): bool {}
    #[Kiln\Tentative] public function statName(#[Kiln\Path] string $name, int $flags = 0): array|false {}
    #[Kiln\Tentative] public function statIndex(int $index, int $flags = 0): array|false {}
    #[Kiln\Tentative] public function locateName(#[Kiln\Path] string $name, int $flags = 0): int|false {}
    #[Kiln\Tentative] public function getNameIndex(int $index, int $flags = 0): string|false {}
    #[Kiln\Tentative] public function unchangeArchive(): bool {}
    #[Kiln\Tentative] public function unchangeAll(): bool {}
    #[Kiln\Tentative] public function unchangeIndex(int $index): bool {}
    #[Kiln\Tentative] public function unchangeName(string $name): bool {}
    #[Kiln\Tentative] public function extractTo(#[Kiln\Path] string $pathto, array|string|null $files = null): bool {}
    #[Kiln\Tentative] public function getFromName(#[Kiln\Path] string $name, int $len = 0, int $flags = 0): string|false {}
    #[Kiln\Tentative] public function getFromIndex(int $index, int $len = 0, int $flags = 0): string|false {}
    public function getStreamIndex(int $index, int $flags = 0) {}
    public function getStreamName(#[Kiln\Path] string $name, int $flags = 0) {}
    public function getStream(#[Kiln\Path] string $name) {}
    #[Kiln\Tentative] public function setExternalAttributesName(string $name, int $opsys, int $attr, int $flags = 0): bool {}
    #[Kiln\Tentative] public function setExternalAttributesIndex(int $index, int $opsys, int $attr, int $flags = 0): bool {}
    #[Kiln\Tentative] public function getExternalAttributesName(string $name, &$opsys, &$attr, int $flags = 0): bool {}
    #[Kiln\Tentative] public function getExternalAttributesIndex(int $index, &$opsys, &$attr, int $flags = 0): bool {}
    #[Kiln\Tentative] public function setCompressionName(string $name, int $method, int $compflags = 0): bool {}
    #[Kiln\Tentative] public function setCompressionIndex(int $index, int $method, int $compflags = 0): bool {}
    #[Kiln\Tentative] public function setEncryptionName(string $name, int $method, #[\SensitiveParameter] ?string $password = null): bool {}
    #[Kiln\Tentative] public function setEncryptionIndex(int $index, int $method, #[\SensitiveParameter] ?string $password = null): bool {}
    #[Kiln\Tentative] public function registerProgressCallback(float $rate, callable $callback): bool {}
    #[Kiln\Tentative] public function registerCancelCallback(callable $callback): bool {}
    public static function isCompressionMethodSupported(int $method, bool $enc = true): bool {}
    public static function isEncryptionMethodSupported(int $method, bool $enc = true): bool {}
}
