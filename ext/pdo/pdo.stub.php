<?php

class PDOException extends RuntimeException
{
    protected $code = 0;
    public ?array $errorInfo = null;
}

function pdo_drivers(): array {}

#[Kiln\Native, Kiln\NotSerializable]
class PDO
{
    public const int PARAM_NULL = 0;
    public const int PARAM_BOOL = 5;
    public const int PARAM_INT = 1;
    public const int PARAM_STR = 2;
    public const int PARAM_LOB = 3;
    public const int PARAM_STMT = 4;
    public const int PARAM_INPUT_OUTPUT = 2147483648;
    public const int PARAM_STR_NATL = 1073741824;
    public const int PARAM_STR_CHAR = 536870912;
    public const int FETCH_DEFAULT = 0;
    public const int FETCH_ASSOC = 2;
    public const int FETCH_NUM = 3;
    public const int FETCH_BOTH = 4;
    public const int FETCH_OBJ = 5;
    public const int FETCH_BOUND = 6;
    public const int FETCH_COLUMN = 7;
    public const int FETCH_CLASS = 8;
    public const int FETCH_INTO = 9;
    public const int FETCH_FUNC = 10;
    public const int FETCH_GROUP = 32;
    public const int FETCH_UNIQUE = 64;
    public const int FETCH_KEY_PAIR = 12;
    public const int FETCH_CLASSTYPE = 128;
    public const int FETCH_PROPS_LATE = 256;
    public const int FETCH_NAMED = 11;
    public const int ATTR_AUTOCOMMIT = 0;
    public const int ATTR_PREFETCH = 1;
    public const int ATTR_TIMEOUT = 2;
    public const int ATTR_ERRMODE = 3;
    public const int ATTR_SERVER_VERSION = 4;
    public const int ATTR_CLIENT_VERSION = 5;
    public const int ATTR_SERVER_INFO = 6;
    public const int ATTR_CONNECTION_STATUS = 7;
    public const int ATTR_CASE = 8;
    public const int ATTR_CURSOR_NAME = 9;
    public const int ATTR_CURSOR = 10;
    public const int ATTR_ORACLE_NULLS = 11;
    public const int ATTR_PERSISTENT = 12;
    public const int ATTR_STATEMENT_CLASS = 13;
    public const int ATTR_FETCH_TABLE_NAMES = 14;
    public const int ATTR_FETCH_CATALOG_NAMES = 15;
    public const int ATTR_DRIVER_NAME = 16;
    public const int ATTR_STRINGIFY_FETCHES = 17;
    public const int ATTR_MAX_COLUMN_LEN = 18;
    public const int ATTR_EMULATE_PREPARES = 20;
    public const int ATTR_DEFAULT_FETCH_MODE = 19;
    public const int ATTR_DEFAULT_STR_PARAM = 21;
    public const int ERRMODE_SILENT = 0;
    public const int ERRMODE_WARNING = 1;
    public const int ERRMODE_EXCEPTION = 2;
    public const int CASE_NATURAL = 0;
    public const int CASE_LOWER = 2;
    public const int CASE_UPPER = 1;
    public const int NULL_NATURAL = 0;
    public const int NULL_EMPTY_STRING = 1;
    public const int NULL_TO_STRING = 2;
    public const string ERR_NONE = '00000';
    public const int FETCH_ORI_NEXT = 0;
    public const int FETCH_ORI_PRIOR = 1;
    public const int FETCH_ORI_FIRST = 2;
    public const int FETCH_ORI_LAST = 3;
    public const int FETCH_ORI_ABS = 4;
    public const int FETCH_ORI_REL = 5;
    public const int CURSOR_FWDONLY = 0;
    public const int CURSOR_SCROLL = 1;

    public function __construct(string $dsn, ?string $username = null, #[SensitiveParameter] ?string $password = null, ?array $options = null) {}
    #[Kiln\Tentative] public function beginTransaction(): bool {}
    #[Kiln\Tentative] public function commit(): bool {}
    #[Kiln\Tentative] public function errorCode(): ?string {}
    #[Kiln\Tentative] public function errorInfo(): array {}
    #[Kiln\Tentative] public function exec(string $statement): int|false {}
    #[Kiln\Tentative] public function getAttribute(int $attribute): mixed {}
    #[Kiln\Tentative] public static function getAvailableDrivers(): array {}
    #[Kiln\Tentative] public function inTransaction(): bool {}
    #[Kiln\Tentative] public function lastInsertId(?string $name = null): string|false {}
    #[Kiln\Tentative] public function prepare(string $query, array $options = []): PDOStatement|false {}
    #[Kiln\Tentative] public function query(string $query, ?int $fetchMode = null, mixed ...$fetchModeArgs): PDOStatement|false {}
    #[Kiln\Tentative] public function quote(string $string, int $type = PDO::PARAM_STR): string|false {}
    #[Kiln\Tentative] public function rollBack(): bool {}
    #[Kiln\Tentative] public function setAttribute(int $attribute, mixed $value): bool {}
}

#[Kiln\Native, Kiln\NotSerializable]
class PDOStatement implements IteratorAggregate
{
    public string $queryString;

    #[Kiln\Tentative] public function bindColumn(string|int $column, mixed &$var, int $type = PDO::PARAM_STR, int $maxLength = 0, mixed $driverOptions = null): bool {}
    #[Kiln\Tentative] public function bindParam(string|int $param, mixed &$var, int $type = PDO::PARAM_STR, int $maxLength = 0, mixed $driverOptions = null): bool {}
    #[Kiln\Tentative] public function bindValue(string|int $param, mixed $value, int $type = PDO::PARAM_STR): bool {}
    #[Kiln\Tentative] public function closeCursor(): bool {}
    #[Kiln\Tentative] public function columnCount(): int {}
    #[Kiln\Tentative] public function errorCode(): ?string {}
    #[Kiln\Tentative] public function errorInfo(): array {}
    #[Kiln\Tentative] public function execute(?array $params = null): bool {}
    #[Kiln\Tentative] public function fetch(int $mode = PDO::FETCH_DEFAULT, int $cursorOrientation = PDO::FETCH_ORI_NEXT, int $cursorOffset = 0): mixed {}
    #[Kiln\Tentative] public function fetchAll(int $mode = PDO::FETCH_DEFAULT, mixed ...$args): array {}
    #[Kiln\Tentative] public function fetchColumn(int $column = 0): mixed {}
    #[Kiln\Tentative] public function fetchObject(?string $class = "stdClass", array $constructorArgs = []): object|false {}
    #[Kiln\Tentative] public function getAttribute(int $name): mixed {}
    #[Kiln\Tentative] public function getColumnMeta(int $column): array|false {}
    #[Kiln\Tentative] public function nextRowset(): bool {}
    #[Kiln\Tentative] public function rowCount(): int {}
    #[Kiln\Tentative] public function setAttribute(int $attribute, mixed $value): bool {}
    #[Kiln\Tentative] public function setFetchMode(int $mode, mixed ...$args): true {}
    public function getIterator(): Iterator {}
}
