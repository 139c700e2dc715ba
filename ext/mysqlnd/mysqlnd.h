/*
 * The MySQL client beneath mysqli and pdo_mysql: MariaDB Connector/C, made to behave as PHP's own driver
 * does. Nothing here warns, throws or runs PHP code. What fails leaves its reason in a MysqlError.
 */
#pragma once

#include "base/vec.h"
#include "vm/array/array.h"
#include "vm/builtin/shared_library.h"
#include "vm/value/string_builder.h"

#include <errmsg.h>
#include <mysql.h>

// clang-format off
#define MARIADB_SYMBOLS(X) \
    X(mysql_server_init) X(mysql_init) X(mysql_optionsv) X(mysql_real_connect) X(mysql_close) X(mysql_errno) \
    X(mysql_error) X(mysql_sqlstate) X(mysql_get_socket) X(mysql_get_ssl_cipher) X(mysql_change_user) \
    X(mysql_reset_connection) X(mysql_set_server_option) X(mysql_set_character_set) X(mysql_select_db) \
    X(mysql_set_local_infile_handler) X(mariadb_get_charset_by_nr) X(mariadb_get_charset_by_name) \
    X(mysql_send_query) X(mysql_read_query_result) X(mysql_next_result) X(mysql_use_result) X(mysql_fetch_row) \
    X(mysql_fetch_lengths) X(mysql_free_result) X(mysql_real_escape_string) X(mysql_ping) X(mysql_stat) \
    X(mysql_kill) X(mysql_refresh) X(mysql_dump_debug_info) X(mysql_get_server_version) X(mysql_stmt_init) \
    X(mysql_stmt_prepare) X(mysql_stmt_bind_param) X(mysql_stmt_execute) X(mysql_stmt_bind_result) \
    X(mysql_stmt_fetch) X(mysql_stmt_fetch_column) X(mysql_stmt_next_result) X(mysql_stmt_attr_set) \
    X(mysql_stmt_reset) X(mysql_stmt_close)
// clang-format on

SHARED_LIBRARY_DECLARE(mariadb, MARIADB_SYMBOLS);

typedef struct MysqlError {
    unsigned code; /* zero if there is none */
    char state[SQLSTATE_LENGTH + 1];
    char message[MYSQL_ERRMSG_SIZE];
} MysqlError;

void mysqlnd_error_clear(MysqlError *error);
/* These return false. */
bool mysqlnd_fail(MysqlError *error, unsigned code, const char *format, ...) PRINTF_LIKE(3, 4);
bool mysqlnd_fail_out_of_sync(MysqlError *error);
/* With what the library reported, in the words that PHP programs look for. */
bool mysqlnd_fail_as(MysqlError *error, unsigned code, const char *state, const char *message);

/* "mysqlnd" and PHP's version, and the same as a number. */
String *mysqlnd_client_info(void);
int64_t mysqlnd_client_version(void);
/* An int, or a string if no int holds it. */
Value mysqlnd_unsigned_value(uint64_t number);

/* Connections */

typedef enum MysqlText {
    MYSQL_TEXT_SSL_KEY,
    MYSQL_TEXT_SSL_CERT,
    MYSQL_TEXT_SSL_CA,
    MYSQL_TEXT_SSL_CAPATH,
    MYSQL_TEXT_SSL_CIPHER,
    MYSQL_TEXT_PUBLIC_KEY,
    MYSQL_TEXT_CHARSET,
    MYSQL_TEXT_INFILE_DIRECTORY,
    MYSQL_TEXT_COUNT
} MysqlText;

typedef enum MysqlVerification { VERIFY_IF_CONFIGURED, VERIFY_ALWAYS, VERIFY_NEVER } MysqlVerification;

typedef struct MysqlOptions {
    String *texts[MYSQL_TEXT_COUNT]; /* each may be NULL */
    Array *init_commands;
    unsigned connect_timeout, read_timeout; /* in seconds; zero for the default */
    MysqlVerification verification;
    bool allows_infile;
    bool has_native_numbers; /* also in the results of plain queries */
    bool handles_expired_passwords;
} MysqlOptions;

/* No pointer is NULL. */
typedef struct MysqlTarget {
    const char *host, *user, *password, *database, *socket;
    unsigned port;
    unsigned long flags;
    bool is_persistent;
} MysqlTarget;

typedef struct MysqlRows MysqlRows;

typedef struct MysqlLink {
    uint32_t count;
    MYSQL *handle; /* NULL unless it is connected */
    MysqlOptions options;
    MysqlError error;
    String *pool_key; /* NULL unless it is persistent */
    bool allows_many_statements;
    bool awaits_reply;
    int64_t affected_rows;
    char kept_info[128];
    const void *speaker;       /* who sent the last command: the link or a MysqlStatement */
    MysqlRows *streaming;      /* the rows of a plain query that are still arriving */
    VEC(MYSQL_STMT *) retired; /* to be closed once the connection is free */
} MysqlLink;

MysqlLink *mysqlnd_link_new(void);
void mysqlnd_link_release(MysqlLink *link);
/* NULL or the empty string unsets it. */
void mysqlnd_set_text(MysqlLink *link, MysqlText which, String *text);
bool mysqlnd_connect(MysqlLink *link, const MysqlTarget *target);
/* A persistent connection is cleared and goes to the pool. */
void mysqlnd_close(MysqlLink *link);
size_t mysqlnd_idle_count(void);
bool mysqlnd_change_user(MysqlLink *link, const char *user, const char *password, const char *database);
bool mysqlnd_set_charset(MysqlLink *link, const char *name);
/* Lets the server read the local files that the link's options allow. */
void mysqlnd_serve_infile(MysqlLink *link);

/* Commands */

bool mysqlnd_is_busy(const MysqlLink *link);
/* Precedes each command: clears the error, or fails unless the connection is open and free. */
bool mysqlnd_begin(MysqlLink *link, MysqlError *error);
/* Follows one, and gives `succeeded` back. */
bool mysqlnd_check(MysqlLink *link, bool succeeded);
bool mysqlnd_send(MysqlLink *link, Span sql);
bool mysqlnd_receive(MysqlLink *link);
bool mysqlnd_query(MysqlLink *link, Span sql);
bool mysqlnd_allow_many_statements(MysqlLink *link, bool is_allowed);
bool mysqlnd_has_more_results(const MysqlLink *link);
bool mysqlnd_next_result(MysqlLink *link);
/* Drops all that is left of the last plain query's results; false if one of them is an error. */
bool mysqlnd_skip_results(MysqlLink *link);
/* For use between quotes, by the connection's character set and SQL mode. */
void mysqlnd_escape(const MysqlLink *link, StringBuilder *out, Span text);

/* Prepared statements */

typedef struct MysqlStatement {
    MysqlLink *link;    /* owned */
    MYSQL_STMT *handle; /* NULL until it is prepared */
    MysqlRows *rows;    /* of the current result; or NULL */
    MysqlError error;
    bool uses_cursor;
    int64_t affected_rows;
    uint64_t insert_id;
} MysqlStatement;

typedef struct MysqlParameter {
    Value value; /* null, an int, a float or a string */
    bool is_blob;
} MysqlParameter;

void mysqlnd_statement_init(MysqlStatement *statement, MysqlLink *link);
/* After a failure, it is the statement that it was. */
bool mysqlnd_statement_prepare(MysqlStatement *statement, Span sql);
/* With as many parameters as it has. Its rows, if it has any, are yet to arrive. */
bool mysqlnd_statement_execute(MysqlStatement *statement, const MysqlParameter *parameters);
bool mysqlnd_statement_has_more_results(const MysqlStatement *statement);
bool mysqlnd_statement_next_result(MysqlStatement *statement);
void mysqlnd_statement_drop_rows(MysqlStatement *statement);
/* Drops the rows, and all later results. */
bool mysqlnd_statement_skip_results(MysqlStatement *statement);
bool mysqlnd_statement_reset(MysqlStatement *statement);
void mysqlnd_statement_close(MysqlStatement *statement);
/* Takes over the handle's error, and returns false. */
bool mysqlnd_statement_fail(MysqlStatement *statement);

/* Results */

struct MysqlRows {
    MYSQL_FIELD *fields; /* a copy, with its text behind it */
    size_t fields_size;
    uint32_t field_count;
    Array *names;         /* a list */
    StringBuilder tape;   /* the rows, encoded; unless it is buffered, the current one alone */
    StringBuilder starts; /* of a buffered one: where each row starts, as a size_t */
    size_t offset;        /* of the next row on the tape */
    uint64_t count;       /* that have arrived */
    bool is_buffered;
    bool was_cut_short; /* its connection was closed before all had arrived */
    /* While more may arrive, one of the two sources is set. */
    MYSQL_RES *plain;
    MysqlLink *link; /* owned, with `plain` */
    MysqlStatement *statement;
    struct ColumnBuffers *buffers;
};

/* Of the last plain query, if it has any that are not yet taken; otherwise NULL. */
MysqlRows *mysqlnd_rows_of_query(MysqlLink *link);
MysqlRows *mysqlnd_rows_of_statement(MysqlStatement *statement);
/* Columns without rows. */
MysqlRows *mysqlnd_rows_describe(const MYSQL_FIELD *fields, uint32_t count);
/* Receives all that are left. An error goes to the source. */
bool mysqlnd_rows_buffer(MysqlRows *rows);
/* The next, as a list; NULL at the end or after an error. */
Array *mysqlnd_rows_next(MysqlRows *rows);
/* For buffered ones. False, and at the end, if there is no such row. */
bool mysqlnd_rows_seek(MysqlRows *rows, uint64_t index);
/* Drops those that are yet to arrive. */
void mysqlnd_rows_finish(MysqlRows *rows);
/* `rows` may be NULL. */
void mysqlnd_rows_free(MysqlRows *rows);

static inline bool mysqlnd_rows_are_arriving(const MysqlRows *rows)
{
    return rows->plain || rows->statement;
}
