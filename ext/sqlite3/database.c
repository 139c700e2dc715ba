/* The class SQLite3. */
#include "ext/sqlite3/classes.h"
#include "vm/interp/frame.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/value/string_builder.h"

#include <limits.h>

INI_SETTING(ini_sqlite3_extension_dir, .name = "sqlite3.extension_dir", .extension = "sqlite3",
            .access = INI_SYSTEM);
INI_SETTING(ini_sqlite3_defensive, .name = "sqlite3.defensive", .default_text = "1", .extension = "sqlite3",
            .access = INI_USER);

static Connection *state_of(Object *object)
{
    return NATIVE_STATE(Connection, object);
}

static void close_connection(Object *object)
{
    Connection *connection = state_of(object);
    while (connection->statements)
        sqlite3_statement_close(connection->statements);
    if (connection->core.handle)
        sqlite.sqlite3_close_v2(sqlite_detach(&connection->core));
}

static void visit_connection(Object *object, ChildVisitor *visit, void *data)
{
    sqlite_visit_children(&state_of(object)->core, visit, data);
}

const NativeClass native_SQLite3 = {.size = sizeof(Connection),
                                    .free = close_connection,
                                    .holds_external_memory = true,
                                    .children = visit_connection};

Connection *sqlite3_connection_of(Object *self)
{
    if (state_of(self)->core.handle)
        return state_of(self);
    throw_plain_error("The SQLite3 object has not been correctly initialised or is already closed");
    return NULL;
}

static sqlite3 *handle_of(Object *self)
{
    return sqlite3_connection_of(self) ? state_of(self)->core.handle : NULL;
}

Value sqlite3_complain(const Connection *connection, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    String *message = string_vprintf(format, arguments);
    va_end(arguments);
    if (!exception_pending() && connection->throws)
        throw_with_code(class_SQLite3Exception(), code, "%s", message->data);
    else if (!exception_pending())
        builtin_warning("%s", message->data);
    string_release(message);
    return value_bool(false);
}

Value sqlite3_complain_of_last(const Connection *connection, const char *context)
{
    sqlite3 *handle = connection->core.handle;
    return sqlite3_complain(connection, sqlite.sqlite3_errcode(handle), "%s%s", context,
                            sqlite.sqlite3_errmsg(handle));
}

/* Opening and closing */

Value php_SQLite3_open(Object *self, String *filename, int64_t flags, String *encryptionKey)
{
    SqliteDatabase *database = &state_of(self)->core;
    if (filename->length && !string_is(filename, ":memory:") && !path_is_permitted(filename->data))
        return throw_exception("open_basedir prohibits opening %s", filename->data);
    if (database->handle)
        return throw_exception("Already initialised DB Object");
    if (!SHARED_LIBRARY_REQUIRE(sqlite))
        return value_thrown();
    /* Debian's library takes any name that starts with file: for a URI, and PHP's takes none. */
    String *name = string_printf("%s%s", strncmp(filename->data, "file:", strlen("file:")) == 0 ? "./" : "",
                                 filename->data);
    int result = sqlite_open(database, name->data, (int)flags);
    string_release(name);
    if (result != SQLITE_OK) {
        throw_exception("Unable to open database: %s", database->handle
                                                           ? sqlite.sqlite3_errmsg(database->handle)
                                                           : sqlite.sqlite3_errstr(result));
        close_connection(self);
    } else if (ini_bool(&ini_sqlite3_defensive)) {
        sqlite.sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DEFENSIVE, true, NULL);
    }
    return value_null();
}

Value php_SQLite3_close(Object *self)
{
    if (state_of(self)->core.depth)
        return throw_plain_error("Cannot close SQLite3 database while inside a callback");
    close_connection(self);
    return value_bool(true);
}

Value php_SQLite3_version(Class *called)
{
    if (!SHARED_LIBRARY_REQUIRE(sqlite))
        return value_thrown();
    Array *version = array_empty();
    array_set_field(&version, "versionString", value_from_chars(sqlite.sqlite3_libversion()));
    array_set_field(&version, "versionNumber", value_int(sqlite.sqlite3_libversion_number()));
    return value_array(version);
}

/* Running SQL */

Value php_SQLite3_exec(Object *self, String *query)
{
    Connection *connection = sqlite3_connection_of(self);
    if (!connection)
        return value_thrown();
    return sqlite_exec(&connection->core, query->data) == SQLITE_OK
               ? value_bool(true)
               : sqlite3_complain_of_last(connection, "");
}

Value php_SQLite3_prepare(Object *self, String *query)
{
    return sqlite3_connection_of(self) && query->length ? sqlite3_statement_new(self, query)
                                                        : value_bool(false);
}

typedef struct CallSite {
    uint32_t depth;
    const Insn *pc;
} CallSite;

static bool find_call_site(const FrameView *view, void *data)
{
    CallSite *site = data;
    site->pc = view->pc;
    return !site->depth++; /* the first frame is the method's own */
}

/* As in PHP, a query whose result is dropped runs all the statements in its text. */
static bool result_is_dropped(void)
{
    CallSite site = {0};
    frames_walk(find_call_site, &site);
    return site.pc && site.pc->opcode == OP_CALL && site.pc->mode == CALL_DISCARD;
}

Value php_SQLite3_query(Object *self, String *query)
{
    if (result_is_dropped())
        return php_SQLite3_exec(self, query);
    Value statement = php_SQLite3_prepare(self, query);
    Value result =
        statement.type == TYPE_OBJECT ? sqlite3_statement_run(statement.object, true) : value_bool(false);
    value_release(statement);
    return result;
}

Value php_SQLite3_querySingle(Object *self, String *query, bool entireRow)
{
    if (result_is_dropped())
        return php_SQLite3_exec(self, query);
    Value statement = php_SQLite3_prepare(self, query);
    Value result = statement.type == TYPE_OBJECT ? sqlite3_statement_first(statement.object, entireRow)
                                                 : value_bool(false);
    value_release(statement);
    return result;
}

Value php_SQLite3_escapeString(Class *called, String *string)
{
    StringBuilder escaped = {0};
    for (const char *at = string->data; *at; at++)
        builder_append_repeated(&escaped, *at, *at == '\'' ? 2 : 1);
    return value_string(builder_finish(&escaped));
}

Value php_SQLite3_lastInsertRowID(Object *self)
{
    return handle_of(self) ? value_int(sqlite.sqlite3_last_insert_rowid(handle_of(self))) : value_thrown();
}

Value php_SQLite3_changes(Object *self)
{
    return handle_of(self) ? value_int(sqlite.sqlite3_changes(handle_of(self))) : value_thrown();
}

/* Errors */

Value php_SQLite3_lastErrorCode(Object *self)
{
    return handle_of(self) ? value_int(sqlite.sqlite3_errcode(handle_of(self))) : value_thrown();
}

Value php_SQLite3_lastExtendedErrorCode(Object *self)
{
    return handle_of(self) ? value_int(sqlite.sqlite3_extended_errcode(handle_of(self))) : value_thrown();
}

Value php_SQLite3_lastErrorMsg(Object *self)
{
    return handle_of(self) ? value_from_chars(sqlite.sqlite3_errmsg(handle_of(self))) : value_thrown();
}

Value php_SQLite3_enableExceptions(Object *self, bool enable)
{
    bool threw = state_of(self)->throws;
    if (!enable)
        builtin_deprecated("Use of warnings for SQLite3 is deprecated");
    state_of(self)->throws = enable;
    return value_bool(threw);
}

Value php_SQLite3_enableExtendedResultCodes(Object *self, bool enable)
{
    return value_bool(handle_of(self) &&
                      sqlite.sqlite3_extended_result_codes(handle_of(self), enable) == SQLITE_OK);
}

/* The rest */

Value php_SQLite3_busyTimeout(Object *self, int64_t milliseconds)
{
    int clamped = (int)MIN(MAX(milliseconds, 0), INT_MAX);
    return value_bool(handle_of(self) && sqlite.sqlite3_busy_timeout(handle_of(self), clamped) == SQLITE_OK);
}

Value php_SQLite3_createFunction(Object *self, String *name, const Callable *callback, int64_t argCount,
                                 int64_t flags)
{
    return value_bool(name->length && handle_of(self) &&
                      sqlite_add_function(&state_of(self)->core, name, callback, argCount, flags));
}

Value php_SQLite3_createAggregate(Object *self, String *name, const Callable *stepCallback,
                                  const Callable *finalCallback, int64_t argCount)
{
    return value_bool(
        name->length && handle_of(self) &&
        sqlite_add_aggregate(&state_of(self)->core, name, stepCallback, finalCallback, argCount));
}

Value php_SQLite3_createCollation(Object *self, String *name, const Callable *callback)
{
    return value_bool(name->length && handle_of(self) &&
                      sqlite_add_collation(&state_of(self)->core, name, callback));
}

Value php_SQLite3_setAuthorizer(Object *self, const Callable *callback)
{
    if (handle_of(self))
        sqlite_set_authorizer(&state_of(self)->core, callback);
    return value_bool(true);
}

Value php_SQLite3_openBlob(Object *self, String *table, String *column, int64_t rowid, String *database,
                           int64_t flags)
{
    Connection *connection = sqlite3_connection_of(self);
    if (!connection)
        return value_thrown();
    Value stream = sqlite_open_blob(&connection->core, self, (BlobPlace){database, table, column, rowid},
                                    flags & SQLITE_OPEN_READWRITE);
    return stream.type == TYPE_RESOURCE ? stream
                                        : sqlite3_complain_of_last(connection, "Unable to open blob: ");
}

/* NULL, or else an owned message. */
static String *load_from(SqliteDatabase *database, const String *directory, const String *name)
{
    String *joined = string_printf("%s/%s", directory->data, name->data), *complaint;
    String *path = real_path(joined->data), *root = real_path(directory->data);
    if (!path || !root)
        complaint = string_printf("Unable to load extension at '%s'", joined->data);
    else if (strncmp(path->data, root->data, root->length) != 0 ||
             (root->length > 1 && path->data[root->length] != '/'))
        complaint = LITERAL("Unable to open extensions outside the defined directory");
    else
        complaint = sqlite_load_extension(database, path->data);
    string_release(joined);
    string_release_nullable(path);
    string_release_nullable(root);
    return complaint;
}

Value php_SQLite3_loadExtension(Object *self, String *name)
{
    const String *directory = ini_string(&ini_sqlite3_extension_dir);
    if (!name->length)
        return throw_empty_argument(1);
    Connection *connection = sqlite3_connection_of(self);
    if (!connection)
        return value_thrown();
    String *complaint = directory->length ? load_from(&connection->core, directory, name)
                                          : LITERAL("SQLite Extensions are disabled");
    if (complaint)
        sqlite3_complain(connection, 0, "%s", complaint->data);
    string_release_nullable(complaint);
    return value_bool(!complaint);
}

Value php_SQLite3_backup(Object *self, Object *destination, String *sourceDatabase,
                         String *destinationDatabase)
{
    if (!handle_of(self) || !handle_of(destination))
        return value_thrown();
    sqlite3_backup *backup = sqlite.sqlite3_backup_init(handle_of(destination), destinationDatabase->data,
                                                        handle_of(self), sourceDatabase->data);
    int copied = backup ? sqlite.sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    int finished = backup ? sqlite.sqlite3_backup_finish(backup) : SQLITE_ERROR;
    if (copied == SQLITE_DONE && finished == SQLITE_OK)
        return value_bool(true);
    if (copied == SQLITE_BUSY || copied == SQLITE_LOCKED)
        return sqlite3_complain(state_of(self), copied, "Backup failed: source database is %s",
                                copied == SQLITE_BUSY ? "busy" : "locked");
    return sqlite3_complain(state_of(self), sqlite.sqlite3_errcode(handle_of(destination)),
                            "Backup failed: %s", sqlite.sqlite3_errmsg(handle_of(destination)));
}
