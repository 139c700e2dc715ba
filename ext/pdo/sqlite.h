/* The SQLite library, loaded at first use. */
#pragma once

#include "vm/builtin/shared_library.h"

#include <sqlite3.h>

// clang-format off
#define SQLITE_SYMBOLS(X) \
    X(sqlite3_config) X(sqlite3_libversion) X(sqlite3_open_v2) X(sqlite3_close_v2) X(sqlite3_busy_timeout) \
    X(sqlite3_set_authorizer) X(sqlite3_errcode) X(sqlite3_errmsg) X(sqlite3_exec) X(sqlite3_changes) \
    X(sqlite3_last_insert_rowid) X(sqlite3_get_autocommit) X(sqlite3_prepare_v2) X(sqlite3_finalize) \
    X(sqlite3_db_handle) X(sqlite3_reset) X(sqlite3_step) X(sqlite3_bind_parameter_index) \
    X(sqlite3_bind_null) X(sqlite3_bind_int64) X(sqlite3_bind_text64) X(sqlite3_bind_blob64) \
    X(sqlite3_column_count) X(sqlite3_column_name) X(sqlite3_column_type) X(sqlite3_column_int64) \
    X(sqlite3_column_double) X(sqlite3_column_blob) X(sqlite3_column_text) X(sqlite3_column_bytes) \
    X(sqlite3_column_decltype) X(sqlite3_column_table_name)
// clang-format on

SHARED_LIBRARY_DECLARE(sqlite, SQLITE_SYMBOLS);
