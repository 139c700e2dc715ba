#include "ext/sqlite3/engine.h"

#include "ext/database/row.h"
#include "vm/object/exception.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/shield.h"

#include <limits.h>

/*
 * SQLite's own file system, but for names: whether they come from an opening, ATTACH or VACUUM INTO, they
 * start from the request's directory and stay within open_basedir.
 */
static sqlite3_vfs *system_files, request_files;

static int find_full_path(sqlite3_vfs *files, const char *name, int capacity, char *out)
{
    PathBuffer buffer;
    if (!path_is_permitted_quietly(name))
        return SQLITE_CANTOPEN;
    return system_files->xFullPathname(system_files, system_path(&buffer, name), capacity, out);
}

static void set_up(void)
{
    sqlite.sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* it would have all threads share one lock */
    system_files = sqlite.sqlite3_vfs_find(NULL);
    request_files = *system_files;
    request_files.zName = "kiln";
    request_files.xFullPathname = find_full_path;
    sqlite.sqlite3_vfs_register(&request_files, false);
}

SHARED_LIBRARY_DEFINE(sqlite, SQLITE_SYMBOLS, "libsqlite3.so.0", set_up);

bool sqlite_may_open(const char *name)
{
    if (!ini_string(ini_find(SPAN("open_basedir")))->length)
        return true;
    return name && (!*name || strcmp(name, ":memory:") == 0 ||
                    (strncasecmp(name, "file:", strlen("file:")) != 0 && path_is_permitted_quietly(name)));
}

int sqlite_open(SqliteDatabase *database, const char *name, int flags)
{
    sqlite3 *handle = NULL;
    int result = sqlite.sqlite3_open_v2(name, &handle, flags | SQLITE_OPEN_NOMUTEX, request_files.zName);
    if (result == SQLITE_OK)
        sqlite_adopt(database, handle);
    database->handle = handle;
    return result;
}

String *sqlite_load_extension(SqliteDatabase *database, const char *path)
{
    PathBuffer buffer;
    char *complaint = NULL;
    sqlite.sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, true, NULL);
    int result =
        sqlite.sqlite3_load_extension(database->handle, system_path(&buffer, path), NULL, &complaint);
    sqlite.sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, false, NULL);
    String *message = result == SQLITE_OK ? NULL : string_from_chars(complaint ? complaint : "");
    sqlite.sqlite3_free(complaint);
    return message;
}

/* Running */

static int leave(SqliteDatabase *database, int result)
{
    database->depth--;
    shield_resume();
    return result;
}

int sqlite_exec(SqliteDatabase *database, const char *sql)
{
    database->depth++;
    return leave(database, sqlite.sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

int sqlite_prepare(SqliteDatabase *database, SqliteStatement *statement, const String *sql)
{
    database->depth++;
    return leave(database,
                 sqlite.sqlite3_prepare_v2(database->handle, sql->data, -1, &statement->handle, NULL));
}

int sqlite_step(SqliteDatabase *database, SqliteStatement *statement)
{
    database->depth++;
    statement->is_running = true;
    int result = sqlite.sqlite3_step(statement->handle);
    statement->is_running = false;
    return leave(database, result);
}

bool sqlite_check_idle(const SqliteStatement *statement)
{
    if (statement->is_running)
        throw_plain_error("A statement cannot be used by a callback that it is running");
    return !statement->is_running;
}

/* Values */

Value sqlite_value_of(sqlite3_value *value)
{
    const void *bytes;
    switch (sqlite.sqlite3_value_type(value)) {
    case SQLITE_NULL: return value_null();
    case SQLITE_INTEGER: return value_int(sqlite.sqlite3_value_int64(value));
    case SQLITE_FLOAT: return value_float(sqlite.sqlite3_value_double(value));
    case SQLITE_TEXT: bytes = sqlite.sqlite3_value_text(value); break;
    default: bytes = sqlite.sqlite3_value_blob(value); break;
    }
    return value_from_span(bytes ? (Span){bytes, (size_t)sqlite.sqlite3_value_bytes(value)} : SPAN(""));
}

Array *sqlite_column_names(sqlite3_stmt *handle)
{
    int count = sqlite.sqlite3_column_count(handle);
    Array *names = array_new((size_t)count);
    for (int i = 0; i < count; i++)
        array_push_reserved(names,
                            value_string(column_name_new(span_of(sqlite.sqlite3_column_name(handle, i)))));
    return names;
}

/* What sqlite3_column_value gives may be read only where no mutex guards it, as none does here. */
Array *sqlite_current_row(sqlite3_stmt *handle)
{
    int count = sqlite.sqlite3_data_count(handle);
    Array *row = array_new((size_t)count);
    for (int i = 0; i < count; i++)
        array_push_reserved(row, sqlite_value_of(sqlite.sqlite3_column_value(handle, i)));
    return row;
}

int sqlite_bind(sqlite3_stmt *handle, int64_t position, Value value, bool is_blob)
{
    int index = position > 0 && position <= INT_MAX ? (int)position : 0;
    switch (value.type) {
    case TYPE_INT: return sqlite.sqlite3_bind_int64(handle, index, value.integer);
    case TYPE_FLOAT: return sqlite.sqlite3_bind_double(handle, index, value.real);
    case TYPE_STRING:
        if (is_blob)
            return sqlite.sqlite3_bind_blob64(handle, index, value.string->data, value.string->length,
                                              SQLITE_COPIES);
        return sqlite.sqlite3_bind_text64(handle, index, value.string->data, value.string->length,
                                          SQLITE_COPIES, SQLITE_UTF8);
    default: return sqlite.sqlite3_bind_null(handle, index);
    }
}
