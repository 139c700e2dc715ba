<?php

const MYSQLI_READ_DEFAULT_GROUP = 5;
const MYSQLI_READ_DEFAULT_FILE = 4;
const MYSQLI_OPT_CONNECT_TIMEOUT = 0;
const MYSQLI_OPT_LOCAL_INFILE = 8;
const MYSQLI_OPT_LOAD_DATA_LOCAL_DIR = 43;
const MYSQLI_INIT_COMMAND = 3;
const MYSQLI_OPT_READ_TIMEOUT = 11;
const MYSQLI_OPT_NET_CMD_BUFFER_SIZE = 202;
const MYSQLI_OPT_NET_READ_BUFFER_SIZE = 203;
const MYSQLI_OPT_INT_AND_FLOAT_NATIVE = 201;
const MYSQLI_OPT_SSL_VERIFY_SERVER_CERT = 21;
const MYSQLI_SERVER_PUBLIC_KEY = 35;
const MYSQLI_CLIENT_SSL = 2048;
const MYSQLI_CLIENT_COMPRESS = 32;
const MYSQLI_CLIENT_INTERACTIVE = 1024;
const MYSQLI_CLIENT_IGNORE_SPACE = 256;
const MYSQLI_CLIENT_NO_SCHEMA = 16;
const MYSQLI_CLIENT_FOUND_ROWS = 2;
const MYSQLI_CLIENT_SSL_VERIFY_SERVER_CERT = 1073741824;
const MYSQLI_CLIENT_SSL_DONT_VERIFY_SERVER_CERT = 64;
const MYSQLI_CLIENT_CAN_HANDLE_EXPIRED_PASSWORDS = 4194304;
const MYSQLI_OPT_CAN_HANDLE_EXPIRED_PASSWORDS = 37;
const MYSQLI_STORE_RESULT = 0;
const MYSQLI_USE_RESULT = 1;
const MYSQLI_ASYNC = 8;
#[Deprecated(since: '8.4', message: 'as the mysqli_store_result() parameter is unused since 8.1')]
const MYSQLI_STORE_RESULT_COPY_DATA = 16;
const MYSQLI_ASSOC = 1;
const MYSQLI_NUM = 2;
const MYSQLI_BOTH = 3;
const MYSQLI_STMT_ATTR_CURSOR_TYPE = 1;
const MYSQLI_CURSOR_TYPE_NO_CURSOR = 0;
const MYSQLI_CURSOR_TYPE_READ_ONLY = 1;
const MYSQLI_NOT_NULL_FLAG = 1;
const MYSQLI_PRI_KEY_FLAG = 2;
const MYSQLI_UNIQUE_KEY_FLAG = 4;
const MYSQLI_MULTIPLE_KEY_FLAG = 8;
const MYSQLI_BLOB_FLAG = 16;
const MYSQLI_UNSIGNED_FLAG = 32;
const MYSQLI_ZEROFILL_FLAG = 64;
const MYSQLI_AUTO_INCREMENT_FLAG = 512;
const MYSQLI_TIMESTAMP_FLAG = 1024;
const MYSQLI_SET_FLAG = 2048;
const MYSQLI_NUM_FLAG = 32768;
const MYSQLI_PART_KEY_FLAG = 16384;
const MYSQLI_GROUP_FLAG = 32768;
const MYSQLI_ENUM_FLAG = 256;
const MYSQLI_BINARY_FLAG = 128;
const MYSQLI_NO_DEFAULT_VALUE_FLAG = 4096;
const MYSQLI_ON_UPDATE_NOW_FLAG = 8192;
const MYSQLI_TYPE_DECIMAL = 0;
const MYSQLI_TYPE_TINY = 1;
const MYSQLI_TYPE_SHORT = 2;
const MYSQLI_TYPE_LONG = 3;
const MYSQLI_TYPE_FLOAT = 4;
const MYSQLI_TYPE_DOUBLE = 5;
const MYSQLI_TYPE_NULL = 6;
const MYSQLI_TYPE_TIMESTAMP = 7;
const MYSQLI_TYPE_LONGLONG = 8;
const MYSQLI_TYPE_INT24 = 9;
const MYSQLI_TYPE_DATE = 10;
const MYSQLI_TYPE_TIME = 11;
const MYSQLI_TYPE_DATETIME = 12;
const MYSQLI_TYPE_YEAR = 13;
const MYSQLI_TYPE_NEWDATE = 14;
const MYSQLI_TYPE_ENUM = 247;
const MYSQLI_TYPE_SET = 248;
const MYSQLI_TYPE_TINY_BLOB = 249;
const MYSQLI_TYPE_MEDIUM_BLOB = 250;
const MYSQLI_TYPE_LONG_BLOB = 251;
const MYSQLI_TYPE_BLOB = 252;
const MYSQLI_TYPE_VAR_STRING = 253;
const MYSQLI_TYPE_STRING = 254;
const MYSQLI_TYPE_CHAR = 1;
const MYSQLI_TYPE_GEOMETRY = 255;
const MYSQLI_TYPE_VECTOR = 242;
const MYSQLI_TYPE_JSON = 245;
const MYSQLI_TYPE_NEWDECIMAL = 246;
const MYSQLI_TYPE_BIT = 16;
const MYSQLI_SET_CHARSET_NAME = 7;
#[Deprecated(since: '8.1', message: 'as it was unused')]
const MYSQLI_NO_DATA = 100;
#[Deprecated(since: '8.1', message: 'as it was unused')]
const MYSQLI_DATA_TRUNCATED = 101;
const MYSQLI_REPORT_INDEX = 4;
const MYSQLI_REPORT_ERROR = 1;
const MYSQLI_REPORT_STRICT = 2;
const MYSQLI_REPORT_ALL = 255;
const MYSQLI_REPORT_OFF = 0;
const MYSQLI_DEBUG_TRACE_ENABLED = 0;
#[Deprecated(since: '8.1', message: 'as it was unused')]
const MYSQLI_SERVER_QUERY_NO_GOOD_INDEX_USED = 16;
#[Deprecated(since: '8.1', message: 'as it was unused')]
const MYSQLI_SERVER_QUERY_NO_INDEX_USED = 32;
#[Deprecated(since: '8.1', message: 'as it was unused')]
const MYSQLI_SERVER_QUERY_WAS_SLOW = 2048;
#[Deprecated(since: '8.1', message: 'as it was unused')]
const MYSQLI_SERVER_PS_OUT_PARAMS = 4096;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_GRANT = 1;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_LOG = 2;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_TABLES = 4;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_HOSTS = 8;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_STATUS = 16;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_THREADS = 32;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_REPLICA = 64;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_SLAVE = 64;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_MASTER = 128;
#[Deprecated(since: '8.4', message: 'as mysqli_refresh() is deprecated')]
const MYSQLI_REFRESH_BACKUP_LOG = 2097152;
const MYSQLI_TRANS_START_WITH_CONSISTENT_SNAPSHOT = 1;
const MYSQLI_TRANS_START_READ_WRITE = 2;
const MYSQLI_TRANS_START_READ_ONLY = 4;
const MYSQLI_TRANS_COR_AND_CHAIN = 1;
const MYSQLI_TRANS_COR_AND_NO_CHAIN = 2;
const MYSQLI_TRANS_COR_RELEASE = 4;
const MYSQLI_TRANS_COR_NO_RELEASE = 8;
#[Deprecated(since: '8.2', message: 'as it is always false')]
const MYSQLI_IS_MARIADB = false;

function mysqli_affected_rows(mysqli $mysql): string|int {}
#[Kiln\Alias('mysqli::autocommit')] function mysqli_autocommit(mysqli $mysql, bool $enable): bool {}
#[Kiln\Alias('mysqli::begin_transaction')] function mysqli_begin_transaction(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}
#[Kiln\Alias('mysqli::change_user')] function mysqli_change_user(mysqli $mysql, string $username, #[SensitiveParameter] string $password, ?string $database): bool {}
#[Kiln\Alias('mysqli::character_set_name')] function mysqli_character_set_name(mysqli $mysql): string {}
#[Kiln\Alias('mysqli::close')] function mysqli_close(mysqli $mysql): true {}
#[Kiln\Alias('mysqli::commit')] function mysqli_commit(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}
function mysqli_connect(?string $hostname = null, ?string $username = null, #[SensitiveParameter] ?string $password = null, ?string $database = null, ?int $port = null, ?string $socket = null): mysqli|false {}
function mysqli_connect_errno(): int {}
function mysqli_connect_error(): ?string {}
#[Kiln\Alias('mysqli_result::data_seek')] function mysqli_data_seek(mysqli_result $result, int $offset): bool {}
#[Kiln\Alias('mysqli::dump_debug_info')] function mysqli_dump_debug_info(mysqli $mysql): bool {}
function mysqli_debug(string $options): true {}
function mysqli_errno(mysqli $mysql): int {}
function mysqli_error(mysqli $mysql): string {}
function mysqli_error_list(mysqli $mysql): array {}
#[Kiln\Alias('mysqli_stmt::execute')] function mysqli_stmt_execute(mysqli_stmt $statement, ?array $params = null): bool {}
#[Deprecated(since: '8.5', message: 'use mysqli_stmt_execute() instead')]
#[Kiln\Alias('mysqli_stmt::execute')] function mysqli_execute(mysqli_stmt $statement, ?array $params = null): bool {}
#[Kiln\Alias('mysqli::execute_query')] function mysqli_execute_query(mysqli $mysql, string $query, ?array $params = null): mysqli_result|bool {}
#[Kiln\Alias('mysqli_result::fetch_field')] function mysqli_fetch_field(mysqli_result $result): object|false {}
#[Kiln\Alias('mysqli_result::fetch_fields')] function mysqli_fetch_fields(mysqli_result $result): array {}
#[Kiln\Alias('mysqli_result::fetch_field_direct')] function mysqli_fetch_field_direct(mysqli_result $result, int $index): object|false {}
function mysqli_fetch_lengths(mysqli_result $result): array|false {}
#[Kiln\Alias('mysqli_result::fetch_all')] function mysqli_fetch_all(mysqli_result $result, int $mode = MYSQLI_NUM): array {}
#[Kiln\Alias('mysqli_result::fetch_array')] function mysqli_fetch_array(mysqli_result $result, int $mode = MYSQLI_BOTH): array|false|null {}
#[Kiln\Alias('mysqli_result::fetch_assoc')] function mysqli_fetch_assoc(mysqli_result $result): array|false|null {}
#[Kiln\Alias('mysqli_result::fetch_object')] function mysqli_fetch_object(mysqli_result $result, string $class = 'stdClass', array $constructor_args = []): object|false|null {}
#[Kiln\Alias('mysqli_result::fetch_row')] function mysqli_fetch_row(mysqli_result $result): array|false|null {}
#[Kiln\Alias('mysqli_result::fetch_column')] function mysqli_fetch_column(mysqli_result $result, int $column = 0): string|int|float|false|null {}
function mysqli_field_count(mysqli $mysql): int {}
#[Kiln\Alias('mysqli_result::field_seek')] function mysqli_field_seek(mysqli_result $result, int $index): true {}
function mysqli_field_tell(mysqli_result $result): int {}
#[Kiln\Alias('mysqli_result::close')] function mysqli_free_result(mysqli_result $result): void {}
#[Kiln\Alias('mysqli::get_charset')] function mysqli_get_charset(mysqli $mysql): ?object {}
function mysqli_get_client_info(?mysqli $mysql = null): string {}
function mysqli_get_client_version(): int {}
function mysqli_get_links_stats(): array {}
function mysqli_get_host_info(mysqli $mysql): string {}
function mysqli_get_proto_info(mysqli $mysql): int {}
#[Kiln\Alias('mysqli::get_server_info')] function mysqli_get_server_info(mysqli $mysql): string {}
function mysqli_get_server_version(mysqli $mysql): int {}
#[Kiln\Alias('mysqli::get_warnings')] function mysqli_get_warnings(mysqli $mysql): mysqli_warning|false {}
function mysqli_init(): mysqli|false {}
function mysqli_info(mysqli $mysql): ?string {}
function mysqli_insert_id(mysqli $mysql): string|int {}
#[Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead')]
#[Kiln\Alias('mysqli::kill')] function mysqli_kill(mysqli $mysql, int $process_id): bool {}
#[Kiln\Alias('mysqli::more_results')] function mysqli_more_results(mysqli $mysql): bool {}
#[Kiln\Alias('mysqli::multi_query')] function mysqli_multi_query(mysqli $mysql, string $query): bool {}
#[Kiln\Alias('mysqli::next_result')] function mysqli_next_result(mysqli $mysql): bool {}
function mysqli_num_fields(mysqli_result $result): int {}
function mysqli_num_rows(mysqli_result $result): string|int {}
#[Kiln\Alias('mysqli::options')] function mysqli_options(mysqli $mysql, int $option, $value): bool {}
#[Kiln\Alias('mysqli::options')] function mysqli_set_opt(mysqli $mysql, int $option, $value): bool {}
#[Deprecated(since: '8.4', message: 'because the reconnect feature has been removed in PHP 8.2 and this function is now redundant')]
#[Kiln\Alias('mysqli::ping')] function mysqli_ping(mysqli $mysql): bool {}
function mysqli_poll(?array &$read, ?array &$error, array &$reject, int $seconds, int $microseconds = 0): int|false {}
#[Kiln\Alias('mysqli::prepare')] function mysqli_prepare(mysqli $mysql, string $query): mysqli_stmt|false {}
function mysqli_report(int $flags): bool {}
#[Kiln\Alias('mysqli::query')] function mysqli_query(mysqli $mysql, string $query, int $result_mode = MYSQLI_STORE_RESULT): mysqli_result|bool {}
#[Kiln\Alias('mysqli::real_connect')] function mysqli_real_connect(mysqli $mysql, ?string $hostname = null, ?string $username = null, #[SensitiveParameter] ?string $password = null, ?string $database = null, ?int $port = null, ?string $socket = null, int $flags = 0): bool {}
#[Kiln\Alias('mysqli::real_escape_string')] function mysqli_real_escape_string(mysqli $mysql, string $string): string {}
#[Kiln\Alias('mysqli::real_escape_string')] function mysqli_escape_string(mysqli $mysql, string $string): string {}
#[Kiln\Alias('mysqli::real_query')] function mysqli_real_query(mysqli $mysql, string $query): bool {}
#[Kiln\Alias('mysqli::reap_async_query')] function mysqli_reap_async_query(mysqli $mysql): mysqli_result|bool {}
#[Kiln\Alias('mysqli::release_savepoint')] function mysqli_release_savepoint(mysqli $mysql, string $name): bool {}
#[Kiln\Alias('mysqli::rollback')] function mysqli_rollback(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}
#[Kiln\Alias('mysqli::savepoint')] function mysqli_savepoint(mysqli $mysql, string $name): bool {}
#[Kiln\Alias('mysqli::select_db')] function mysqli_select_db(mysqli $mysql, string $database): bool {}
#[Kiln\Alias('mysqli::set_charset')] function mysqli_set_charset(mysqli $mysql, string $charset): bool {}
function mysqli_stmt_affected_rows(mysqli_stmt $statement): string|int {}
#[Kiln\Alias('mysqli_stmt::attr_get')] function mysqli_stmt_attr_get(mysqli_stmt $statement, int $attribute): int {}
#[Kiln\Alias('mysqli_stmt::attr_set')] function mysqli_stmt_attr_set(mysqli_stmt $statement, int $attribute, int $value): bool {}
#[Kiln\Alias('mysqli_stmt::bind_param')] function mysqli_stmt_bind_param(mysqli_stmt $statement, string $types, mixed &...$vars): bool {}
#[Kiln\Alias('mysqli_stmt::bind_result')] function mysqli_stmt_bind_result(mysqli_stmt $statement, mixed &...$vars): bool {}
#[Kiln\Alias('mysqli_stmt::close')] function mysqli_stmt_close(mysqli_stmt $statement): true {}
#[Kiln\Alias('mysqli_stmt::data_seek')] function mysqli_stmt_data_seek(mysqli_stmt $statement, int $offset): void {}
function mysqli_stmt_errno(mysqli_stmt $statement): int {}
function mysqli_stmt_error(mysqli_stmt $statement): string {}
function mysqli_stmt_error_list(mysqli_stmt $statement): array {}
#[Kiln\Alias('mysqli_stmt::fetch')] function mysqli_stmt_fetch(mysqli_stmt $statement): ?bool {}
function mysqli_stmt_field_count(mysqli_stmt $statement): int {}
#[Kiln\Alias('mysqli_stmt::free_result')] function mysqli_stmt_free_result(mysqli_stmt $statement): void {}
#[Kiln\Alias('mysqli_stmt::get_result')] function mysqli_stmt_get_result(mysqli_stmt $statement): mysqli_result|false {}
#[Kiln\Alias('mysqli_stmt::get_warnings')] function mysqli_stmt_get_warnings(mysqli_stmt $statement): mysqli_warning|false {}
#[Kiln\Alias('mysqli::stmt_init')] function mysqli_stmt_init(mysqli $mysql): mysqli_stmt|false {}
function mysqli_stmt_insert_id(mysqli_stmt $statement): string|int {}
#[Kiln\Alias('mysqli_stmt::more_results')] function mysqli_stmt_more_results(mysqli_stmt $statement): bool {}
#[Kiln\Alias('mysqli_stmt::next_result')] function mysqli_stmt_next_result(mysqli_stmt $statement): bool {}
#[Kiln\Alias('mysqli_stmt::num_rows')] function mysqli_stmt_num_rows(mysqli_stmt $statement): string|int {}
function mysqli_stmt_param_count(mysqli_stmt $statement): int {}
#[Kiln\Alias('mysqli_stmt::prepare')] function mysqli_stmt_prepare(mysqli_stmt $statement, string $query): bool {}
#[Kiln\Alias('mysqli_stmt::reset')] function mysqli_stmt_reset(mysqli_stmt $statement): bool {}
#[Kiln\Alias('mysqli_stmt::result_metadata')] function mysqli_stmt_result_metadata(mysqli_stmt $statement): mysqli_result|false {}
#[Kiln\Alias('mysqli_stmt::send_long_data')] function mysqli_stmt_send_long_data(mysqli_stmt $statement, int $param_num, string $data): bool {}
#[Kiln\Alias('mysqli_stmt::store_result')] function mysqli_stmt_store_result(mysqli_stmt $statement): bool {}
function mysqli_stmt_sqlstate(mysqli_stmt $statement): string {}
function mysqli_sqlstate(mysqli $mysql): string {}
#[Kiln\Alias('mysqli::ssl_set')] function mysqli_ssl_set(mysqli $mysql, ?string $key, ?string $certificate, ?string $ca_certificate, ?string $ca_path, ?string $cipher_algos): true {}
#[Kiln\Alias('mysqli::stat')] function mysqli_stat(mysqli $mysql): string|false {}
#[Kiln\Alias('mysqli::store_result')] function mysqli_store_result(mysqli $mysql, int $mode = 0): mysqli_result|false {}
function mysqli_thread_id(mysqli $mysql): int {}
function mysqli_thread_safe(): bool {}
#[Kiln\Alias('mysqli::use_result')] function mysqli_use_result(mysqli $mysql): mysqli_result|false {}
function mysqli_warning_count(mysqli $mysql): int {}
#[Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead')]
#[Kiln\Alias('mysqli::refresh')] function mysqli_refresh(mysqli $mysql, int $flags): bool {}

final class mysqli_sql_exception extends RuntimeException
{
    protected string $sqlstate = '00000';
    public function getSqlState(): string {}
}

#[Kiln\Native]
final class mysqli_driver
{
    #[Kiln\Virtual] public string $client_info;
    #[Kiln\Virtual] public int $client_version;
    #[Kiln\Virtual] public int $driver_version;
    #[Kiln\Virtual] public int $report_mode;
}

#[Kiln\Native]
class mysqli
{
    #[Kiln\Virtual] public string|int $affected_rows;
    #[Kiln\Virtual] public string $client_info;
    #[Kiln\Virtual] public int $client_version;
    #[Kiln\Virtual] public int $connect_errno;
    #[Kiln\Virtual] public ?string $connect_error;
    #[Kiln\Virtual] public int $errno;
    #[Kiln\Virtual] public string $error;
    #[Kiln\Virtual] public array $error_list;
    #[Kiln\Virtual] public int $field_count;
    #[Kiln\Virtual] public string $host_info;
    #[Kiln\Virtual] public ?string $info;
    #[Kiln\Virtual] public string|int $insert_id;
    #[Kiln\Virtual] public string $server_info;
    #[Kiln\Virtual] public int $server_version;
    #[Kiln\Virtual] public string $sqlstate;
    #[Kiln\Virtual] public int $protocol_version;
    #[Kiln\Virtual] public int $thread_id;
    #[Kiln\Virtual] public int $warning_count;
    public function __construct(?string $hostname = null, ?string $username = null, #[SensitiveParameter] ?string $password = null, ?string $database = null, ?int $port = null, ?string $socket = null) {}
    #[Kiln\Tentative] public function autocommit(bool $enable): bool {}
    #[Kiln\Tentative] public function begin_transaction(int $flags = 0, ?string $name = null): bool {}
    #[Kiln\Tentative] public function change_user(string $username, #[SensitiveParameter] string $password, ?string $database): bool {}
    #[Kiln\Tentative] public function character_set_name(): string {}
    #[Kiln\Tentative] public function close(): true {}
    #[Kiln\Tentative] public function commit(int $flags = 0, ?string $name = null): bool {}
    #[Kiln\Tentative] public function connect(?string $hostname = null, ?string $username = null, #[SensitiveParameter] ?string $password = null, ?string $database = null, ?int $port = null, ?string $socket = null): bool {}
    #[Kiln\Tentative] public function dump_debug_info(): bool {}
    #[Kiln\Tentative] public function debug(string $options): true {}
    #[Kiln\Tentative] public function get_charset(): ?object {}
    public function execute_query(string $query, ?array $params = null): mysqli_result|bool {}
    #[Deprecated(since: '8.1', message: 'use mysqli_get_client_info() instead')]
    #[Kiln\Tentative] public function get_client_info(): string {}
    #[Kiln\Tentative] public function get_server_info(): string {}
    #[Kiln\Tentative] public function get_warnings(): mysqli_warning|false {}
    #[Deprecated(since: '8.1', message: 'replace calls to parent::init() with parent::__construct()')]
    public function init() {}
    #[Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead')]
    #[Kiln\Tentative] public function kill(int $process_id): bool {}
    #[Kiln\Tentative] public function multi_query(string $query): bool {}
    #[Kiln\Tentative] public function more_results(): bool {}
    #[Kiln\Tentative] public function next_result(): bool {}
    #[Deprecated(since: '8.4', message: 'because the reconnect feature has been removed in PHP 8.2 and this method is now redundant')]
    #[Kiln\Tentative] public function ping(): bool {}
    #[Kiln\Tentative] public static function poll(?array &$read, ?array &$error, array &$reject, int $seconds, int $microseconds = 0): int|false {}
    #[Kiln\Tentative] public function prepare(string $query): mysqli_stmt|false {}
    #[Kiln\Tentative] public function query(string $query, int $result_mode = MYSQLI_STORE_RESULT): mysqli_result|bool {}
    #[Kiln\Tentative] public function real_connect(?string $hostname = null, ?string $username = null, #[SensitiveParameter] ?string $password = null, ?string $database = null, ?int $port = null, ?string $socket = null, int $flags = 0): bool {}
    #[Kiln\Tentative] public function real_escape_string(string $string): string {}
    #[Kiln\Tentative] public function reap_async_query(): mysqli_result|bool {}
    #[Kiln\Alias('mysqli::real_escape_string')] #[Kiln\Tentative] public function escape_string(string $string): string {}
    #[Kiln\Tentative] public function real_query(string $query): bool {}
    #[Kiln\Tentative] public function release_savepoint(string $name): bool {}
    #[Kiln\Tentative] public function rollback(int $flags = 0, ?string $name = null): bool {}
    #[Kiln\Tentative] public function savepoint(string $name): bool {}
    #[Kiln\Tentative] public function select_db(string $database): bool {}
    #[Kiln\Tentative] public function set_charset(string $charset): bool {}
    #[Kiln\Tentative] public function options(int $option, $value): bool {}
    #[Kiln\Alias('mysqli::options')] #[Kiln\Tentative] public function set_opt(int $option, $value): bool {}
    #[Kiln\Tentative] public function ssl_set(?string $key, ?string $certificate, ?string $ca_certificate, ?string $ca_path, ?string $cipher_algos): true {}
    #[Kiln\Tentative] public function stat(): string|false {}
    #[Kiln\Tentative] public function stmt_init(): mysqli_stmt|false {}
    #[Kiln\Tentative] public function store_result(int $mode = 0): mysqli_result|false {}
    #[Kiln\Tentative] public function thread_safe(): bool {}
    #[Kiln\Tentative] public function use_result(): mysqli_result|false {}
    #[Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead')]
    #[Kiln\Tentative] public function refresh(int $flags): bool {}
}

#[Kiln\Native]
final class mysqli_warning
{
    #[Kiln\Virtual] public string $message;
    #[Kiln\Virtual] public string $sqlstate;
    #[Kiln\Virtual] public int $errno;
    private function __construct() {}
    public function next(): bool {}
}

#[Kiln\Native]
class mysqli_result implements IteratorAggregate
{
    #[Kiln\Virtual] public int $current_field;
    #[Kiln\Virtual] public int $field_count;
    #[Kiln\Virtual] public ?array $lengths;
    #[Kiln\Virtual] public string|int $num_rows;
    #[Kiln\Virtual] public int $type;
    public function __construct(mysqli $mysql, int $result_mode = MYSQLI_STORE_RESULT) {}
    #[Kiln\Tentative] public function close(): void {}
    #[Kiln\Alias('mysqli_result::close')] #[Kiln\Tentative] public function free(): void {}
    #[Kiln\Tentative] public function data_seek(int $offset): bool {}
    #[Kiln\Tentative] public function fetch_field(): object|false {}
    #[Kiln\Tentative] public function fetch_fields(): array {}
    #[Kiln\Tentative] public function fetch_field_direct(int $index): object|false {}
    #[Kiln\Tentative] public function fetch_all(int $mode = MYSQLI_NUM): array {}
    #[Kiln\Tentative] public function fetch_array(int $mode = MYSQLI_BOTH): array|false|null {}
    #[Kiln\Tentative] public function fetch_assoc(): array|false|null {}
    #[Kiln\Tentative] public function fetch_object(string $class = 'stdClass', array $constructor_args = []): object|false|null {}
    #[Kiln\Tentative] public function fetch_row(): array|false|null {}
    public function fetch_column(int $column = 0): string|int|float|false|null {}
    #[Kiln\Tentative] public function field_seek(int $index): true {}
    #[Kiln\Alias('mysqli_result::close')] #[Kiln\Tentative] public function free_result(): void {}
    public function getIterator(): Iterator {}
}

#[Kiln\Native]
class mysqli_stmt
{
    #[Kiln\Virtual] public string|int $affected_rows;
    #[Kiln\Virtual] public string|int $insert_id;
    #[Kiln\Virtual] public string|int $num_rows;
    #[Kiln\Virtual] public int $param_count;
    #[Kiln\Virtual] public int $field_count;
    #[Kiln\Virtual] public int $errno;
    #[Kiln\Virtual] public string $error;
    #[Kiln\Virtual] public array $error_list;
    #[Kiln\Virtual] public string $sqlstate;
    #[Kiln\Virtual] public int $id;
    public function __construct(mysqli $mysql, ?string $query = null) {}
    #[Kiln\Tentative] public function attr_get(int $attribute): int {}
    #[Kiln\Tentative] public function attr_set(int $attribute, int $value): bool {}
    #[Kiln\Tentative] public function bind_param(string $types, mixed &...$vars): bool {}
    #[Kiln\Tentative] public function bind_result(mixed &...$vars): bool {}
    #[Kiln\Tentative] public function close(): true {}
    #[Kiln\Tentative] public function data_seek(int $offset): void {}
    #[Kiln\Tentative] public function execute(?array $params = null): bool {}
    #[Kiln\Tentative] public function fetch(): ?bool {}
    #[Kiln\Tentative] public function get_warnings(): mysqli_warning|false {}
    #[Kiln\Tentative] public function result_metadata(): mysqli_result|false {}
    #[Kiln\Tentative] public function more_results(): bool {}
    #[Kiln\Tentative] public function next_result(): bool {}
    #[Kiln\Tentative] public function num_rows(): string|int {}
    #[Kiln\Tentative] public function send_long_data(int $param_num, string $data): bool {}
    #[Kiln\Tentative] public function free_result(): void {}
    #[Kiln\Tentative] public function reset(): bool {}
    #[Kiln\Tentative] public function prepare(string $query): bool {}
    #[Kiln\Tentative] public function store_result(): bool {}
    #[Kiln\Tentative] public function get_result(): mysqli_result|false {}
}
