/* The SQLite library, loaded at first use: `sqlite.step` is sqlite3_step. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>

// clang-format off
#define SQLITE_FUNCTIONS(X) \
    X(config) X(libversion) X(open_v2) X(close_v2) X(busy_timeout) X(set_authorizer) X(errcode) X(errmsg) X(exec) \
    X(changes) X(last_insert_rowid) X(get_autocommit) X(prepare_v2) X(finalize) X(db_handle) X(reset) X(step) \
    X(bind_parameter_index) X(bind_null) X(bind_int64) X(bind_text64) X(bind_blob64) X(column_count) \
    X(column_name) X(column_type) X(column_int64) X(column_double) X(column_blob) X(column_text) X(column_bytes) \
    X(column_decltype) X(column_table_name)
#define SQLITE_FIELD(name) __typeof__(sqlite3_##name) *name; // NOLINT(bugprone-macro-parentheses): a name
// clang-format on

typedef struct SqliteLibrary {
    SQLITE_FUNCTIONS(SQLITE_FIELD)
} SqliteLibrary;

/* Written once, by sqlite_require. */
extern SqliteLibrary sqlite;

/* False after throwing. */
bool sqlite_require(void);
