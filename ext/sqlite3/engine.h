/* The SQLite library as sqlite3 and pdo_sqlite both use it. */
#pragma once

#include "vm/array/array.h"
#include "vm/builtin/shared_library.h"
#include "vm/object/callable.h"
#include "vm/object/object.h"

#include <sqlite3.h>

// clang-format off
#define SQLITE_SYMBOLS(X) \
    X(sqlite3_config) X(sqlite3_libversion) X(sqlite3_libversion_number) X(sqlite3_vfs_find) X(sqlite3_vfs_register) \
    X(sqlite3_open_v2) X(sqlite3_close_v2) X(sqlite3_db_config) X(sqlite3_db_filename) X(sqlite3_busy_timeout) \
    X(sqlite3_set_authorizer) X(sqlite3_errcode) X(sqlite3_extended_errcode) X(sqlite3_extended_result_codes) \
    X(sqlite3_errmsg) X(sqlite3_errstr) X(sqlite3_free) X(sqlite3_exec) X(sqlite3_changes) \
    X(sqlite3_last_insert_rowid) X(sqlite3_get_autocommit) X(sqlite3_load_extension) X(sqlite3_prepare_v2) \
    X(sqlite3_finalize) X(sqlite3_reset) X(sqlite3_step) X(sqlite3_stmt_readonly) X(sqlite3_stmt_busy) \
    X(sqlite3_sql) X(sqlite3_expanded_sql) X(sqlite3_clear_bindings) X(sqlite3_bind_parameter_count) \
    X(sqlite3_bind_parameter_index) X(sqlite3_bind_null) X(sqlite3_bind_int64) X(sqlite3_bind_double) \
    X(sqlite3_bind_text64) X(sqlite3_bind_blob64) X(sqlite3_data_count) X(sqlite3_column_count) \
    X(sqlite3_column_name) X(sqlite3_column_type) X(sqlite3_column_value) X(sqlite3_column_decltype) \
    X(sqlite3_column_table_name) X(sqlite3_value_type) X(sqlite3_value_int64) X(sqlite3_value_double) \
    X(sqlite3_value_blob) X(sqlite3_value_text) X(sqlite3_value_bytes) X(sqlite3_create_function) \
    X(sqlite3_create_collation) X(sqlite3_user_data) X(sqlite3_aggregate_context) X(sqlite3_result_null) \
    X(sqlite3_result_int64) X(sqlite3_result_double) X(sqlite3_result_text64) X(sqlite3_result_error) \
    X(sqlite3_blob_open) X(sqlite3_blob_bytes) X(sqlite3_blob_read) X(sqlite3_blob_write) X(sqlite3_blob_close) \
    X(sqlite3_backup_init) X(sqlite3_backup_step) X(sqlite3_backup_finish)
// clang-format on

SHARED_LIBRARY_DECLARE(sqlite, SQLITE_SYMBOLS);

/* Has the library copy the bytes that it is given. */
#define SQLITE_COPIES SQLITE_TRANSIENT // NOLINT(performance-no-int-to-ptr)

typedef struct SqliteDatabase {
    sqlite3 *handle; /* NULL unless it is open */
    struct SqliteCallback *callbacks;
    Callable authorizer;
    uint32_t depth;  /* of the calls into the library that may call back, and that have not returned */
    bool has_state;  /* it may differ from a new connection to the same file */
    bool is_for_pdo; /* the two extensions word some things differently */
} SqliteDatabase;

typedef struct SqliteStatement {
    sqlite3_stmt *handle; /* NULL for a text without a statement */
    bool is_running;
} SqliteStatement;

/* Whether open_basedir allows it. A URI could name anything, and so is not. */
bool sqlite_may_open(const char *name);
/* Gives SQLite's result. After a failure too, there is a handle to be closed. */
int sqlite_open(SqliteDatabase *database, const char *name, int flags);
/* For a handle that is open already. */
void sqlite_adopt(SqliteDatabase *database, sqlite3 *handle);
/* Frees the callbacks, and gives the handle, which no longer knows of them; it may be NULL. */
sqlite3 *sqlite_detach(SqliteDatabase *database);
void sqlite_visit_children(const SqliteDatabase *database, ChildVisitor *visit, void *data);
/* NULL, or else an owned message. */
String *sqlite_load_extension(SqliteDatabase *database, const char *path);

/* These may run PHP code, and give SQLite's result. */
int sqlite_exec(SqliteDatabase *database, const char *sql);
int sqlite_prepare(SqliteDatabase *database, SqliteStatement *statement, const String *sql);
int sqlite_step(SqliteDatabase *database, SqliteStatement *statement);
/* False after throwing, if one of the statement's own callbacks is what runs. */
bool sqlite_check_idle(const SqliteStatement *statement);

Value sqlite_value_of(sqlite3_value *value);
/* Lists. */
Array *sqlite_column_names(sqlite3_stmt *handle);
Array *sqlite_current_row(sqlite3_stmt *handle);
/* Null, an int, a float or a string. */
int sqlite_bind(sqlite3_stmt *handle, int64_t position, Value value, bool is_blob);

/* Functions and collations written in PHP. They give whether SQLite accepted them. */
bool sqlite_add_function(SqliteDatabase *database, String *name, const Callable *function, int64_t count,
                         int64_t flags);
bool sqlite_add_aggregate(SqliteDatabase *database, String *name, const Callable *step,
                          const Callable *finish, int64_t count);
bool sqlite_add_collation(SqliteDatabase *database, String *name, const Callable *compare);
/* `authorizer` may be NULL. */
void sqlite_set_authorizer(SqliteDatabase *database, const Callable *authorizer);

typedef struct BlobPlace {
    const String *schema, *table, *column;
    int64_t row_id;
} BlobPlace;

/* A stream that keeps `owner` alive; false if SQLite refused. */
Value sqlite_open_blob(SqliteDatabase *database, Object *owner, BlobPlace place, bool is_writable);
