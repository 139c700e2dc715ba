/* The class PDO. */
#include "ext/pdo/pdo.h"
#include "ext/standard/stream/plain.h"
#include "vm/request/ini.h"
#include "vm/value/string_builder.h"

#include <limits.h>

typedef enum DatabaseAttribute {
    ATTR_TIMEOUT = 2,
    ATTR_ERRMODE,
    ATTR_SERVER_VERSION,
    ATTR_CLIENT_VERSION,
    ATTR_CASE = 8,
    ATTR_CURSOR = 10,
    ATTR_ORACLE_NULLS,
    ATTR_PERSISTENT,
    ATTR_STATEMENT_CLASS,
    ATTR_DRIVER_NAME = 16,
    ATTR_STRINGIFY_FETCHES,
    ATTR_DEFAULT_FETCH_MODE = 19,
} DatabaseAttribute;

enum { DEFAULT_TIMEOUT_MS = 60000 };

static void free_database(Object *object)
{
    Database *database = database_state(object);
    if (database->handle)
        sqlite.sqlite3_close_v2(database->handle); /* waits for its statements */
    database->handle = NULL;
    error_clear(&database->error);
    place_replace(&database->statement_class, value_undef());
}

static void visit_database(Object *object, ChildVisitor *visit, void *data)
{
    if (database_state(object)->statement_class.type == TYPE_ARRAY)
        visit(database_state(object)->statement_class, data);
}

const NativeClass native_PDO = {.size = sizeof(Database),
                                .free = free_database,
                                .holds_external_memory = true,
                                .children = visit_database};

/* NULL after throwing. */
static Database *database_of(Object *self)
{
    if (database_state(self)->handle)
        return database_state(self);
    throw_plain_error("%s object is uninitialized", object_class(self)->name->data);
    return NULL;
}

/* The same, for an operation that forgets the last error. */
static Database *begin_operation(Object *self)
{
    Database *database = database_of(self);
    if (database)
        error_clear(&database->error);
    return database;
}

/* Attributes */

static bool read_int(Value value, int64_t *number)
{
    if (value.type == TYPE_STRING && numeric_value(string_span(value.string)).type == TYPE_INT)
        value = numeric_value(string_span(value.string));
    if (value.type != TYPE_INT && value.type != TYPE_BOOL)
        throw_type_error("Attribute value must be of type int for selected attribute, %s given",
                         value_name(value));
    *number = value.integer;
    return !exception_pending();
}

static bool read_choice(Value value, int64_t *number, const char *subject, const char *prefix)
{
    if (read_int(value, number) && (*number < 0 || *number > 2))
        throw_argument_value_error(2, "%s mode must be one of the PDO::%s_* constants", subject, prefix);
    return !exception_pending();
}

static bool check_statement_class(Value value)
{
    const Value *name = value.type == TYPE_ARRAY ? array_find_int(value.array, 0) : NULL;
    const Value *arguments = name ? array_find_int(value.array, 1) : NULL;
    Class *cls =
        name && name->type == TYPE_STRING ? class_lookup_string(name->string, LOOKUP_AUTOLOAD) : NULL;
    if (!cls || !class_is_a(cls, class_PDOStatement()))
        throw_argument_type_error(2, "PDO::ATTR_STATEMENT_CLASS class must be derived from PDOStatement");
    else if (arguments && arguments->type != TYPE_ARRAY)
        throw_argument_type_error(
            2, "PDO::ATTR_STATEMENT_CLASS constructor_args must be of type ?array, %s given",
            value_name(*arguments));
    return !exception_pending();
}

static bool set_attribute(Database *database, int64_t attribute, Value value)
{
    int64_t number;
    if (attribute == ATTR_ERRMODE && read_choice(value, &number, "Error", "ERRMODE"))
        database->error_mode = (ErrorMode)number;
    else if (attribute == ATTR_CASE && read_choice(value, &number, "Case folding", "CASE"))
        database->name_case = (NameCase)number;
    else if (attribute == ATTR_ORACLE_NULLS && read_int(value, &number))
        database->nulls = (NullHandling)number;
    else if (attribute == ATTR_STRINGIFY_FETCHES && read_int(value, &number))
        database->stringifies = number;
    else if (attribute == ATTR_DEFAULT_FETCH_MODE && read_int(value, &number) &&
             check_fetch_mode(number, 2, false))
        database->fetch_mode = number;
    else if (attribute == ATTR_TIMEOUT && read_int(value, &number))
        sqlite.sqlite3_busy_timeout(database->handle, (int)(MIN(MAX(number, 0), INT_MAX / 1000) * 1000));
    else if (attribute == ATTR_STATEMENT_CLASS && check_statement_class(value))
        place_replace(&database->statement_class, value_retain(value));
    else
        return false;
    return true;
}

Value php_PDO_setAttribute(Object *self, int64_t attribute, Value value)
{
    Database *database = begin_operation(self);
    return value_bool(database && set_attribute(database, attribute, value));
}

Value php_PDO_getAttribute(Object *self, int64_t attribute)
{
    Database *database = begin_operation(self);
    if (!database)
        return value_thrown();
    switch (attribute) {
    case ATTR_ERRMODE: return value_int(database->error_mode);
    case ATTR_CASE: return value_int(database->name_case);
    case ATTR_ORACLE_NULLS: return value_int(database->nulls);
    case ATTR_STRINGIFY_FETCHES: return value_bool(database->stringifies);
    case ATTR_DEFAULT_FETCH_MODE: return value_int(database->fetch_mode);
    case ATTR_PERSISTENT: return value_bool(false);
    case ATTR_DRIVER_NAME: return value_string(LITERAL("sqlite"));
    case ATTR_SERVER_VERSION:
    case ATTR_CLIENT_VERSION: return value_from_chars(sqlite.sqlite3_libversion());
    case ATTR_STATEMENT_CLASS:
        return database->statement_class.type == TYPE_ARRAY
                   ? value_retain(database->statement_class)
                   : value_array(array_new_list((Value[]){value_string(LITERAL("PDOStatement"))}, 1));
    default:
        return value_bool(
            report_misuse(database, &database->error, "IM001", "driver does not support that attribute"));
    }
}

/* Opening */

/* The name for SQLite, which knows nothing of the request's directory; NULL if open_basedir forbids it. */
static String *file_to_open(const char *name)
{
    if (!*name || strcmp(name, ":memory:") == 0)
        return string_from_chars(name);
    if (strncasecmp(name, "file:", strlen("file:")) == 0)
        return ini_string(ini_find(SPAN("open_basedir")))->length ? NULL : string_from_chars(name);
    String *path = absolute_path(name);
    if (path_is_permitted_quietly(path->data))
        return path;
    string_release(path);
    return NULL;
}

static int authorize(void *data, int action, const char *file, const char *second, const char *schema,
                     const char *trigger)
{
    if (action != SQLITE_ATTACH || !ini_string(ini_find(SPAN("open_basedir")))->length)
        return SQLITE_OK;
    bool is_permitted = file && (!*file || strcmp(file, ":memory:") == 0 ||
                                 (*file == '/' && path_is_permitted_quietly(file)));
    return is_permitted ? SQLITE_OK : SQLITE_DENY;
}

static sqlite3 *open_database(const char *name)
{
    String *file = file_to_open(name);
    if (!file) {
        throw_error(class_PDOException(), "open_basedir prohibits opening %s", name);
        return NULL;
    }
    sqlite3 *handle = NULL;
    int result = sqlite.sqlite3_open_v2(
        file->data, &handle,
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    string_release(file);
    if (result != SQLITE_OK) {
        throw_failure_to_open(handle);
        sqlite.sqlite3_close_v2(handle);
        return NULL;
    }
    sqlite.sqlite3_busy_timeout(handle, DEFAULT_TIMEOUT_MS);
    sqlite.sqlite3_set_authorizer(handle, authorize, NULL);
    return handle;
}

Value php_PDO___construct(Object *self, String *dsn, String *username, String *password, Array *options)
{
    if (!strchr(dsn->data, ':'))
        return throw_argument_error(class_PDOException(), 1, "must be a valid data source name");
    if (strncmp(dsn->data, "sqlite:", strlen("sqlite:")) != 0)
        return throw_error(class_PDOException(), "could not find driver");
    free_database(self);
    sqlite3 *handle = SHARED_LIBRARY_REQUIRE(sqlite) ? open_database(dsn->data + strlen("sqlite:")) : NULL;
    if (!handle)
        return value_thrown();
    Database *database = database_state(self);
    *database = (Database){handle, .error_mode = ERRORS_THROW, .fetch_mode = FETCH_BOTH};
    array_each(entry, options ? options : array_empty()) {
        if (!entry_key(entry).string && !exception_pending())
            set_attribute(database, entry_key(entry).integer, entry_value(entry));
    }
    return value_null();
}

Value php_pdo_drivers(void)
{
    return value_array(array_new_list((Value[]){value_string(LITERAL("sqlite"))}, 1));
}

Value php_PDO_getAvailableDrivers(Class *called)
{
    return php_pdo_drivers();
}

/* Running SQL */

static bool run(Database *database, const char *sql)
{
    return sqlite.sqlite3_exec(database->handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           report_sqlite_error(database, &database->error, database->handle);
}

Value php_PDO_exec(Object *self, String *statement)
{
    if (!statement->length)
        return throw_argument_value_error(1, "must not be empty");
    Database *database = begin_operation(self);
    return database && run(database, statement->data) ? value_int(sqlite.sqlite3_changes(database->handle))
                                                      : value_bool(false);
}

Value php_PDO_inTransaction(Object *self)
{
    Database *database = database_of(self);
    return value_bool(database && !sqlite.sqlite3_get_autocommit(database->handle));
}

static Value control_transaction(Object *self, const char *sql, bool needs_one)
{
    Database *database = begin_operation(self);
    if (!database)
        return value_thrown();
    if (php_PDO_inTransaction(self).integer != needs_one)
        return throw_error(class_PDOException(), "There is %s active transaction",
                           needs_one ? "no" : "already an");
    return value_bool(run(database, sql));
}

Value php_PDO_beginTransaction(Object *self)
{
    return control_transaction(self, "BEGIN", false);
}

Value php_PDO_commit(Object *self)
{
    return control_transaction(self, "COMMIT", true);
}

Value php_PDO_rollBack(Object *self)
{
    return control_transaction(self, "ROLLBACK", true);
}

Value php_PDO_prepare(Object *self, String *query, Array *options)
{
    const Value *cursor = array_find_int(options, ATTR_CURSOR),
                *cls = array_find_int(options, ATTR_STATEMENT_CLASS);
    if (!query->length)
        return throw_argument_value_error(1, "must not be empty");
    if ((cursor && value_to_int(*cursor)) || (cls && !check_statement_class(*cls)))
        return value_bool(false); /* SQLite's cursors only go forward */
    Database *database = begin_operation(self);
    if (!database)
        return value_thrown();
    sqlite3_stmt *handle;
    if (sqlite.sqlite3_prepare_v2(database->handle, query->data, -1, &handle, NULL) != SQLITE_OK)
        return value_bool(report_sqlite_error(database, &database->error, database->handle));
    Object *statement = statement_new(self, handle, query, cls ? *cls : database->statement_class);
    return statement ? value_object(statement) : value_thrown();
}

Value php_PDO_query(Object *self, String *query, Value fetchMode, VarArgs fetchModeArgs)
{
    Value result = php_PDO_prepare(self, query, array_empty());
    if (result.type != TYPE_OBJECT)
        return result;
    Statement *statement = statement_of(result.object);
    if ((fetchMode.type != TYPE_INT ||
         statement_set_fetch_mode(statement, fetchMode.integer, fetchModeArgs, 2)) &&
        statement_execute(statement))
        return result;
    SqlError *error = &database_state(self)->error;
    error_clear(error);
    *error = statement->error;
    statement->error.message = NULL;
    value_release(result);
    return value_bool(false);
}

Value php_PDO_lastInsertId(Object *self, String *name)
{
    Database *database = begin_operation(self);
    return database ? value_string(string_from_int(sqlite.sqlite3_last_insert_rowid(database->handle)))
                    : value_thrown();
}

Value php_PDO_quote(Object *self, String *string, int64_t type)
{
    static const char complaint[] = "SQLite PDO::quote does not support null bytes";
    const Database *database = begin_operation(self);
    if (!database)
        return value_thrown();
    if (strlen(string->data) != string->length) {
        if (database->error_mode == ERRORS_THROW)
            throw_error(class_PDOException(), "%s", complaint);
        else if (database->error_mode == ERRORS_WARN)
            builtin_warning("%s", complaint);
        return value_bool(false);
    }
    StringBuilder quoted = {0};
    builder_append_char(&quoted, '\'');
    for (const char *at = string->data; *at; at++)
        builder_append_repeated(&quoted, *at, *at == '\'' ? 2 : 1);
    builder_append_char(&quoted, '\'');
    return value_string(builder_finish(&quoted));
}

Value php_PDO_errorCode(Object *self)
{
    return database_of(self) ? error_code(&database_state(self)->error) : value_thrown();
}

Value php_PDO_errorInfo(Object *self)
{
    return database_of(self) ? error_info(&database_state(self)->error) : value_thrown();
}
