<?php

const SQLITE3_ASSOC = 1;
const SQLITE3_NUM = 2;
const SQLITE3_BOTH = 3;
const SQLITE3_INTEGER = 1;
const SQLITE3_FLOAT = 2;
const SQLITE3_TEXT = 3;
const SQLITE3_BLOB = 4;
const SQLITE3_NULL = 5;
const SQLITE3_OPEN_READONLY = 1;
const SQLITE3_OPEN_READWRITE = 2;
const SQLITE3_OPEN_CREATE = 4;
const SQLITE3_DETERMINISTIC = 2048;

class SQLite3Exception extends Exception
{
}

#[Kiln\Native, Kiln\NotSerializable]
class SQLite3
{
    public const int OK = 0;
    public const int DENY = 1;
    public const int IGNORE = 2;
    public const int CREATE_INDEX = 1;
    public const int CREATE_TABLE = 2;
    public const int CREATE_TEMP_INDEX = 3;
    public const int CREATE_TEMP_TABLE = 4;
    public const int CREATE_TEMP_TRIGGER = 5;
    public const int CREATE_TEMP_VIEW = 6;
    public const int CREATE_TRIGGER = 7;
    public const int CREATE_VIEW = 8;
    public const int DELETE = 9;
    public const int DROP_INDEX = 10;
    public const int DROP_TABLE = 11;
    public const int DROP_TEMP_INDEX = 12;
    public const int DROP_TEMP_TABLE = 13;
    public const int DROP_TEMP_TRIGGER = 14;
    public const int DROP_TEMP_VIEW = 15;
    public const int DROP_TRIGGER = 16;
    public const int DROP_VIEW = 17;
    public const int INSERT = 18;
    public const int PRAGMA = 19;
    public const int READ = 20;
    public const int SELECT = 21;
    public const int TRANSACTION = 22;
    public const int UPDATE = 23;
    public const int ATTACH = 24;
    public const int DETACH = 25;
    public const int ALTER_TABLE = 26;
    public const int REINDEX = 27;
    public const int ANALYZE = 28;
    public const int CREATE_VTABLE = 29;
    public const int DROP_VTABLE = 30;
    public const int FUNCTION = 31;
    public const int SAVEPOINT = 32;
    public const int COPY = 0;
    public const int RECURSIVE = 33;
    #[Kiln\Alias('SQLite3::open')] public function __construct(#[Kiln\Path] string $filename, int $flags = SQLITE3_OPEN_READWRITE | SQLITE3_OPEN_CREATE, string $encryptionKey = '') {}
    #[Kiln\Tentative] public function open(#[Kiln\Path] string $filename, int $flags = SQLITE3_OPEN_READWRITE | SQLITE3_OPEN_CREATE, string $encryptionKey = ''): void {}
    #[Kiln\Tentative] public function close(): bool {}
    #[Kiln\Tentative] public static function version(): array {}
    #[Kiln\Tentative] public function lastInsertRowID(): int {}
    #[Kiln\Tentative] public function lastErrorCode(): int {}
    #[Kiln\Tentative] public function lastExtendedErrorCode(): int {}
    #[Kiln\Tentative] public function lastErrorMsg(): string {}
    #[Kiln\Tentative] public function changes(): int {}
    #[Kiln\Tentative] public function busyTimeout(int $milliseconds): bool {}
    #[Kiln\Tentative] public function loadExtension(#[Kiln\Path] string $name): bool {}
    #[Kiln\Tentative] public function backup(SQLite3 $destination, #[Kiln\Path] string $sourceDatabase = 'main', #[Kiln\Path] string $destinationDatabase = 'main'): bool {}
    #[Kiln\Tentative] public static function escapeString(string $string): string {}
    #[Kiln\Tentative] public function prepare(string $query): SQLite3Stmt|false {}
    #[Kiln\Tentative] public function exec(string $query): bool {}
    #[Kiln\Tentative] public function query(string $query): SQLite3Result|false {}
    #[Kiln\Tentative] public function querySingle(string $query, bool $entireRow = false): mixed {}
    #[Kiln\Tentative] public function createFunction(string $name, callable $callback, int $argCount = -1, int $flags = 0): bool {}
    #[Kiln\Tentative] public function createAggregate(string $name, callable $stepCallback, callable $finalCallback, int $argCount = -1): bool {}
    #[Kiln\Tentative] public function createCollation(string $name, callable $callback): bool {}
    public function openBlob(string $table, string $column, int $rowid, string $database = 'main', int $flags = SQLITE3_OPEN_READONLY) {}
    #[Kiln\Tentative] public function enableExceptions(bool $enable = false): bool {}
    #[Kiln\Tentative] public function enableExtendedResultCodes(bool $enable = true): bool {}
    #[Kiln\Tentative] public function setAuthorizer(?callable $callback): bool {}
}

#[Kiln\Native, Kiln\NotSerializable]
class SQLite3Stmt
{
    private function __construct(SQLite3 $sqlite3, string $query) {}
    #[Kiln\Tentative] public function bindParam(string|int $param, mixed &$var, int $type = SQLITE3_TEXT): bool {}
    #[Kiln\Tentative] public function bindValue(string|int $param, mixed $value, int $type = SQLITE3_TEXT): bool {}
    #[Kiln\Tentative] public function clear(): bool {}
    #[Kiln\Tentative] public function close(): true {}
    #[Kiln\Tentative] public function execute(): SQLite3Result|false {}
    #[Kiln\Tentative] public function getSQL(bool $expand = false): string|false {}
    #[Kiln\Tentative] public function paramCount(): int {}
    #[Kiln\Tentative] public function readOnly(): bool {}
    #[Kiln\Tentative] public function reset(): bool {}
    public function busy(): bool {}
}

#[Kiln\Native, Kiln\NotSerializable]
class SQLite3Result
{
    private function __construct() {}
    #[Kiln\Tentative] public function numColumns(): int {}
    #[Kiln\Tentative] public function columnName(int $column): string|false {}
    #[Kiln\Tentative] public function columnType(int $column): int|false {}
    #[Kiln\Tentative] public function fetchArray(int $mode = SQLITE3_BOTH): array|false {}
    public function fetchAll(int $mode = SQLITE3_BOTH): array|false {}
    #[Kiln\Tentative] public function reset(): bool {}
    #[Kiln\Tentative] public function finalize(): true {}
}
