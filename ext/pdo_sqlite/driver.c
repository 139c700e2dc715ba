/* PDO's driver for SQLite, and the class Pdo\Sqlite. */
#include "ext/pdo/driver.h"
#include "ext/database/pool.h"
#include "ext/pdo_sqlite/connection.h"
#include "ext/pdo_sqlite/sqlite.stub.h"
#include "ext/sqlite3/engine.h"
#include "vm/request/environment.h"

#include <limits.h>

enum {
    ATTR_OPEN_FLAGS = ATTR_OF_DRIVER,
    ATTR_READONLY_STATEMENT,
    ATTR_EXTENDED_RESULT_CODES,
    ATTR_BUSY_STATEMENT,
    ATTR_EXPLAIN_STATEMENT,
    ATTR_TRANSACTION_MODE,
};
enum { DEFAULT_TIMEOUT_MS = 60000 };

static const char *const begin_commands[] = {"BEGIN DEFERRED", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"};

typedef struct SqliteSession {
    Session base;
    SqliteDatabase *database; /* NULL if opening was refused */
    String *pool_key;         /* NULL unless it goes to the pool */
    int64_t transaction_mode;
} SqliteSession;

typedef struct Cursor {
    SqliteStatement core;
    bool has_unread_row; /* execution steps onto the first */
    bool has_more;
} Cursor;

static SqliteDatabase *database_of(const Session *session)
{
    return ((SqliteSession *)session)->database;
}

static bool fail(const Session *session, SqlError *error)
{
    sqlite3 *handle = database_of(session)->handle;
    int code = sqlite.sqlite3_errcode(handle);
    const char *state = code == SQLITE_NOTFOUND     ? "42S02"
                        : code == SQLITE_INTERRUPT  ? "01002"
                        : code == SQLITE_NOLFS      ? "HYC00"
                        : code == SQLITE_TOOBIG     ? "22001"
                        : code == SQLITE_CONSTRAINT ? "23000"
                                                    : "HY000";
    return pdo_fail(error, state, code, string_from_chars(sqlite.sqlite3_errmsg(handle)));
}

/* Sessions */

static void close_handle(void *handle)
{
    sqlite.sqlite3_close_v2(handle);
}

/*
 * Only a database without a file is really persistent, since its content would be lost. One with a file keeps
 * no pragma, temporary table or attachment for another request to find.
 */
static bool open_session(Session *session, const DataSource *source, SqlError *error)
{
    int flags =
        (int)pdo_int_option(source->options, ATTR_OPEN_FLAGS, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (!sqlite_may_open(source->text))
        throw_error(class_PDOException(), "open_basedir prohibits opening %s", source->text);
    if (exception_pending() || !SHARED_LIBRARY_REQUIRE(sqlite))
        return false;
    SqliteDatabase *database = ((SqliteSession *)session)->database =
        sqlite_connection_for(source->text, flags);
    database->is_for_pdo = true;
    sqlite3 *kept = session->is_persistent ? pool_take(source->pool_key, close_handle) : NULL;
    if (kept)
        sqlite_adopt(database, kept);
    else if (!database->handle && sqlite_open(database, source->text, flags | SQLITE_OPEN_URI) != SQLITE_OK)
        return fail(session, error);
    const char *file = sqlite.sqlite3_db_filename(database->handle, "main");
    if (session->is_persistent && (!file || !*file))
        ((SqliteSession *)session)->pool_key = string_new(source->pool_key);
    sqlite.sqlite3_extended_result_codes(database->handle, false);
    sqlite.sqlite3_busy_timeout(database->handle, DEFAULT_TIMEOUT_MS);
    return true;
}

static void close_session(Session *session)
{
    String *key = ((SqliteSession *)session)->pool_key;
    SqliteDatabase *database = database_of(session);
    if (!database || sqlite_connection_keep(database))
        return;
    sqlite3 *handle = database->handle ? sqlite_detach(database) : NULL;
    sqlite_connection_free(database);
    if (key && (sqlite.sqlite3_get_autocommit(handle) ||
                sqlite.sqlite3_exec(handle, "ROLLBACK", NULL, NULL, NULL) == SQLITE_OK))
        pool_give(string_span(key), handle, close_handle);
    else if (handle)
        close_handle(handle);
    string_release_nullable(key);
}

static void visit_session(Session *session, ChildVisitor *visit, void *data)
{
    if (database_of(session))
        sqlite_visit_children(database_of(session), visit, data);
}

static int64_t exec(Session *session, Span sql, SqlError *error)
{
    if (sqlite_exec(database_of(session), sql.data) == SQLITE_OK)
        return sqlite.sqlite3_changes(database_of(session)->handle);
    fail(session, error);
    return -1;
}

static const char *begin_command(const Session *session)
{
    return begin_commands[((const SqliteSession *)session)->transaction_mode];
}

static bool in_transaction(const Session *session)
{
    return !sqlite.sqlite3_get_autocommit(database_of(session)->handle);
}

static String *quote(Session *session, const String *text, int64_t type, SqlError *error)
{
    if (string_has_nul(text)) {
        pdo_fail(error, "00000", 0, LITERAL("SQLite PDO::quote does not support null bytes"));
        return NULL;
    }
    StringBuilder quoted = {0};
    builder_append_char(&quoted, '\'');
    for (const char *at = text->data; *at; at++)
        builder_append_repeated(&quoted, *at, *at == '\'' ? 2 : 1);
    builder_append_char(&quoted, '\'');
    return builder_finish(&quoted);
}

static String *last_insert_id(Session *session, const String *sequence, SqlError *error)
{
    return string_from_int(sqlite.sqlite3_last_insert_rowid(database_of(session)->handle));
}

static Value get_attribute(Session *session, int64_t attribute, SqlError *error)
{
    if (attribute == ATTR_SERVER_VERSION || attribute == ATTR_CLIENT_VERSION)
        return value_from_chars(sqlite.sqlite3_libversion());
    return attribute == ATTR_TRANSACTION_MODE ? value_int(((SqliteSession *)session)->transaction_mode)
                                              : value_undef();
}

static bool set_attribute(Session *session, int64_t attribute, Value value, SqlError *error)
{
    sqlite3 *handle = database_of(session)->handle;
    int64_t number;
    if (attribute == ATTR_TIMEOUT && pdo_read_int(value, &number))
        sqlite.sqlite3_busy_timeout(handle, (int)(MIN(MAX(number, 0), INT_MAX / 1000) * 1000));
    else if (attribute == ATTR_EXTENDED_RESULT_CODES && pdo_read_int(value, &number))
        sqlite.sqlite3_extended_result_codes(handle, number != 0);
    else if (attribute == ATTR_TRANSACTION_MODE && pdo_read_int(value, &number) &&
             (uint64_t)number < COUNT_OF(begin_commands))
        ((SqliteSession *)session)->transaction_mode = number;
    else
        return false;
    return true;
}

/* Statements */

static bool prepare(Statement *statement, const Array *options)
{
    Cursor *cursor = statement->cursor;
    if (pdo_int_option(options, ATTR_CURSOR, 0))
        return false; /* SQLite's cursors only go forward */
    SqliteDatabase *database = database_of(statement->session);
    cursor->core.handle = sqlite_connection_take_statement(database, statement->query);
    return cursor->core.handle || sqlite_prepare(database, &cursor->core, statement->query) == SQLITE_OK ||
           fail(statement->session, &statement->error);
}

static void free_cursor(Statement *statement)
{
    sqlite_connection_give_statement(database_of(statement->session),
                                     ((Cursor *)statement->cursor)->core.handle);
}

static bool close_cursor(Statement *statement)
{
    Cursor *cursor = statement->cursor;
    if (!sqlite_check_idle(&cursor->core))
        return false;
    sqlite.sqlite3_reset(cursor->core.handle);
    cursor->has_more = cursor->has_unread_row = false;
    return true;
}

/* False after an error. */
static bool step(Statement *statement)
{
    Cursor *cursor = statement->cursor;
    int result = sqlite_step(database_of(statement->session), &cursor->core);
    cursor->has_more = result == SQLITE_ROW;
    if (!cursor->has_more)
        close_cursor(statement); /* leaves the error with the database */
    return result == SQLITE_ROW || result == SQLITE_DONE || fail(statement->session, &statement->error);
}

static int64_t position_of(const Statement *statement, const String *name)
{
    return sqlite.sqlite3_bind_parameter_index(((const Cursor *)statement->cursor)->core.handle, name->data) -
           1;
}

static bool bind(Statement *statement, ArrayKey key, Parameter parameter)
{
    bool is_number = parameter.type == PARAM_INT || parameter.type == PARAM_BOOL;
    Value value = parameter.value.type == TYPE_NULL
                      ? value_null()
                      : value_cast(parameter.value, is_number ? TYPE_INT : TYPE_STRING);
    int result = sqlite_bind(((Cursor *)statement->cursor)->core.handle,
                             key.string ? position_of(statement, key.string) + 1 : key.integer, value,
                             parameter.type == PARAM_LOB);
    value_release(value);
    return !exception_pending() && (result == SQLITE_OK || fail(statement->session, &statement->error));
}

static bool execute(Statement *statement, const Array *parameters)
{
    Cursor *cursor = statement->cursor;
    if (!cursor->core.handle || !close_cursor(statement))
        return false;
    array_each(entry, parameters) {
        if (!bind(statement, entry_key(entry), parameter_of(*entry.slot)))
            return false;
    }
    if (!step(statement))
        return false;
    cursor->has_unread_row = cursor->has_more;
    if (!cursor->has_more)
        statement->row_count = sqlite.sqlite3_changes(database_of(statement->session)->handle);
    pdo_set_columns(statement, sqlite_column_names(cursor->core.handle));
    return true;
}

static Array *fetch(Statement *statement, Orientation orientation, int64_t offset)
{
    Cursor *cursor = statement->cursor;
    if (!sqlite_check_idle(&cursor->core) ||
        (cursor->has_more && !cursor->has_unread_row && !step(statement)))
        return NULL;
    cursor->has_unread_row = false;
    return cursor->has_more ? sqlite_current_row(cursor->core.handle) : NULL;
}

static Array *describe_column(Statement *statement, uint32_t column, ColumnSize *size)
{
    static const struct {
        const char *name;
        ParamType type;
    } kinds[] = {[SQLITE_INTEGER] = {"integer", PARAM_INT},
                 [SQLITE_FLOAT] = {"double", PARAM_STR},
                 [SQLITE_TEXT] = {"string", PARAM_STR},
                 [SQLITE_BLOB] = {"string", PARAM_STR},
                 [SQLITE_NULL] = {"null", PARAM_NULL}};
    sqlite3_stmt *handle = ((Cursor *)statement->cursor)->core.handle;
    int kind = sqlite.sqlite3_column_type(handle, (int)column);
    const char *declared = sqlite.sqlite3_column_decltype(handle, (int)column);
    const char *table = sqlite.sqlite3_column_table_name(handle, (int)column);
    Array *facts = array_empty(), *flags = array_empty();
    if (kind == SQLITE_BLOB)
        array_append(&flags, value_string(LITERAL("blob")));
    array_set_field(&facts, "native_type", value_from_chars(kinds[kind].name));
    array_set_field(&facts, "pdo_type", value_int(kinds[kind].type));
    if (declared)
        array_set_field(&facts, "sqlite:decl_type", value_from_chars(declared));
    if (table)
        array_set_field(&facts, "table", value_from_chars(table));
    array_set_field(&facts, "flags", value_array(flags));
    return facts;
}

/* It needs SQLite 3.43. */
static Value refuse_to_explain(void)
{
    return throw_value_error("explain statement unsupported");
}

static Value get_statement_attribute(Statement *statement, int64_t attribute)
{
    sqlite3_stmt *handle = ((Cursor *)statement->cursor)->core.handle;
    switch (attribute) {
    case ATTR_READONLY_STATEMENT: return value_bool(sqlite.sqlite3_stmt_readonly(handle));
    case ATTR_BUSY_STATEMENT: return value_bool(sqlite.sqlite3_stmt_busy(handle));
    case ATTR_EXPLAIN_STATEMENT: return refuse_to_explain();
    default: return value_undef();
    }
}

static bool set_statement_attribute(Statement *statement, int64_t attribute, Value value)
{
    if (attribute == ATTR_EXPLAIN_STATEMENT)
        refuse_to_explain();
    return false;
}

static LegacyMethod legacy_methods[] = {{"sqliteCreateFunction", "createFunction"},
                                        {"sqliteCreateAggregate", "createAggregate"},
                                        {"sqliteCreateCollation", "createCollation"},
                                        {0}};

const PdoDriver pdo_sqlite_driver = {.name = "sqlite",
                                     .subclass = class_Pdo_Sqlite,
                                     .legacy_methods = legacy_methods,
                                     .session_size = sizeof(SqliteSession),
                                     .cursor_size = sizeof(Cursor),
                                     .open = open_session,
                                     .close = close_session,
                                     .children = visit_session,
                                     .exec = exec,
                                     .begin_command = begin_command,
                                     .in_transaction = in_transaction,
                                     .quote = quote,
                                     .last_insert_id = last_insert_id,
                                     .get_attribute = get_attribute,
                                     .set_attribute = set_attribute,
                                     .prepare = prepare,
                                     .free_cursor = free_cursor,
                                     .execute = execute,
                                     .fetch = fetch,
                                     .close_cursor = close_cursor,
                                     .describe_column = describe_column,
                                     .get_statement_attribute = get_statement_attribute,
                                     .set_statement_attribute = set_statement_attribute,
                                     .position_of = position_of};

/* The class Pdo\Sqlite */

/* NULL after throwing. */
static SqliteDatabase *begin_method(Object *self)
{
    const Session *session = pdo_begin_method(self, &pdo_sqlite_driver);
    if (!session)
        return NULL;
    database_of(session)->has_state = true;
    return database_of(session);
}

Value php_Pdo_Sqlite_createFunction(Object *self, String *function_name, const Callable *callback,
                                    int64_t num_args, int64_t flags)
{
    SqliteDatabase *database = begin_method(self);
    return value_bool(database && sqlite_add_function(database, function_name, callback, num_args, flags));
}

Value php_Pdo_Sqlite_createAggregate(Object *self, String *name, const Callable *step,
                                     const Callable *finalize, int64_t numArgs)
{
    SqliteDatabase *database = begin_method(self);
    return value_bool(database && sqlite_add_aggregate(database, name, step, finalize, numArgs));
}

Value php_Pdo_Sqlite_createCollation(Object *self, String *name, const Callable *callback)
{
    SqliteDatabase *database = begin_method(self);
    return value_bool(database && sqlite_add_collation(database, name, callback));
}

Value php_Pdo_Sqlite_setAuthorizer(Object *self, const Callable *callback)
{
    SqliteDatabase *database = begin_method(self);
    if (database)
        sqlite_set_authorizer(database, callback);
    return value_null();
}

Value php_Pdo_Sqlite_loadExtension(Object *self, String *name)
{
    if (!name->length)
        return throw_empty_argument(1);
    SqliteDatabase *database = begin_method(self);
    String *path = database && path_is_permitted_quietly(name->data) ? real_path(name->data) : NULL;
    String *complaint = path ? sqlite_load_extension(database, path->data) : NULL;
    if (database && !path)
        throw_error(class_PDOException(), "Unable to load extension \"%s\"", name->data);
    else if (complaint)
        throw_error(class_PDOException(), "Unable to load extension \"%s\"", complaint->data);
    string_release_nullable(path);
    string_release_nullable(complaint);
    return value_null();
}

Value php_Pdo_Sqlite_openBlob(Object *self, String *table, String *column, int64_t rowid, String *dbname,
                              int64_t flags)
{
    SqliteDatabase *database = begin_method(self);
    if (!database)
        return value_thrown();
    Value stream = sqlite_open_blob(database, self, (BlobPlace){dbname, table, column, rowid},
                                    flags & SQLITE_OPEN_READWRITE);
    if (stream.type != TYPE_RESOURCE)
        raise_warning("Unable to open blob: %s", sqlite.sqlite3_errmsg(database->handle));
    return stream;
}
