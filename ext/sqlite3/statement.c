/* The classes SQLite3Stmt and SQLite3Result. */
#include "ext/database/row.h"
#include "ext/sqlite3/classes.h"
#include "ext/standard/stream/stream.h"
#include "vm/builtin/call.h"
#include "vm/request/shield.h"
#include "vm/value/convert.h"
#include "vm/value/ref.h"

#include <inttypes.h>
#include <limits.h>

enum { FETCH_ASSOC = 1, FETCH_NUM, FETCH_BOTH };

static Prepared *state_of(Object *object)
{
    return NATIVE_STATE(Prepared, object);
}

static Connection *connection_behind(const Prepared *statement)
{
    return NATIVE_STATE(Connection, statement->database);
}

void sqlite3_statement_close(Prepared *statement)
{
    if (!statement->link)
        return;
    *statement->link = statement->next;
    if (statement->next)
        statement->next->link = statement->link;
    sqlite3_stmt *handle = statement->core.handle;
    statement->link = NULL;
    statement->core.handle = NULL;
    sqlite.sqlite3_finalize(handle);
}

static void free_statement(Object *object)
{
    sqlite3_statement_close(state_of(object));
    Prepared old = *state_of(object);
    *state_of(object) = (Prepared){0};
    if (old.database) {
        array_release(old.parameters);
        object_release(old.database);
    }
}

static void visit_statement(Object *object, ChildVisitor *visit, void *data)
{
    if (state_of(object)->database) {
        visit(value_object(state_of(object)->database), data);
        visit(value_array(state_of(object)->parameters), data);
    }
}

const NativeClass native_SQLite3Stmt = {.size = sizeof(Prepared),
                                        .free = free_statement,
                                        .holds_external_memory = true,
                                        .children = visit_statement};

/* NULL after throwing. */
static Prepared *statement_of(Object *self)
{
    Prepared *statement = state_of(self);
    if (!statement->core.handle)
        throw_plain_error("The %s object has not been correctly initialised or is already closed",
                          statement->link ? "SQLite3Stmt" : "SQLite3");
    return statement->core.handle && sqlite_check_idle(&statement->core) ? statement : NULL;
}

static bool prepare(Object *object, Object *database, const String *sql)
{
    Connection *connection = NATIVE_STATE(Connection, database);
    Prepared *statement = state_of(object);
    *statement = (Prepared){
        {0}, object_retain(database), connection->statements, &connection->statements, array_empty()};
    if (statement->next)
        statement->next->link = &statement->next;
    connection->statements = statement;
    if (sqlite_prepare(&connection->core, &statement->core, sql) == SQLITE_OK)
        return true;
    sqlite3_complain_of_last(connection, "Unable to prepare statement: ");
    return false;
}

Value sqlite3_statement_new(Object *database, const String *sql)
{
    Object *object = object_new(class_SQLite3Stmt());
    if (prepare(object, database, sql))
        return value_object(object);
    object_release(object);
    return value_bool(false);
}

Value php_SQLite3Stmt___construct(Object *self, Object *database, String *query)
{
    if (!state_of(self)->database && sqlite3_connection_of(database))
        prepare(self, database, query);
    return value_null();
}

Value php_SQLite3Stmt_close(Object *self)
{
    if (sqlite_check_idle(&state_of(self)->core) && (state_of(self)->link || statement_of(self)))
        sqlite3_statement_close(state_of(self));
    return value_bool(true);
}

/* Parameters */

static int64_t position_of(sqlite3_stmt *handle, Value param)
{
    if (param.type == TYPE_INT)
        return param.integer;
    const char *name = param.string->data;
    String *marked = string_printf("%s%s", *name == ':' || *name == '@' ? "" : ":", name);
    int position = sqlite.sqlite3_bind_parameter_index(handle, marked->data);
    string_release(marked);
    return position;
}

/* Unless the call names a type, the value's own decides. */
static Value bind(Object *self, Value param, Value value, int64_t type)
{
    Prepared *statement = statement_of(self);
    int64_t position = statement ? position_of(statement->core.handle, param) : 0;
    ValueType own = value_deref(value).type;
    if (position < 1)
        return value_bool(false);
    if (builtin_argument_count() < 3)
        type = own == TYPE_INT || own == TYPE_BOOL ? SQLITE_INTEGER
               : own == TYPE_FLOAT                 ? SQLITE_FLOAT
               : own == TYPE_NULL                  ? SQLITE_NULL
                                                   : type;
    Value binding[] = {value_retain(value), value_int(type)};
    array_set_int(&statement->parameters, position, value_array(array_new_list(binding, COUNT_OF(binding))));
    return value_bool(true);
}

Value php_SQLite3Stmt_bindValue(Object *self, Value param, Value value, int64_t type)
{
    return bind(self, param, value, type);
}

Value php_SQLite3Stmt_bindParam(Object *self, Value param, Value *var, int64_t type)
{
    return bind(self, param, value_ref(place_box(var)), type);
}

/* UNDEF for a type that there is not, or a stream that cannot be read. */
static Value convert(Value value, int64_t type)
{
    if (value.type == TYPE_NULL || type == SQLITE_NULL)
        return value_null();
    if (type == SQLITE_BLOB && value.type == TYPE_RESOURCE) {
        String *bytes =
            value.resource->kind == &stream_kind ? stream_read_all(value.resource->data, SIZE_MAX) : NULL;
        return bytes ? value_string(bytes) : value_undef();
    }
    if (type < SQLITE_INTEGER || type > SQLITE_BLOB)
        return value_undef();
    return value_cast(value, type == SQLITE_INTEGER ? TYPE_INT
                             : type == SQLITE_FLOAT ? TYPE_FLOAT
                                                    : TYPE_STRING);
}

/* Converting may run PHP code, which may close the statement. */
static bool send_parameter(Object *self, int64_t position, const Value *binding)
{
    int64_t type = binding[1].integer;
    Value given = value_copy_deref(binding[0]), value = convert(given, type);
    value_release(given);
    const Prepared *statement = exception_pending() ? NULL : statement_of(self);
    if (statement && value.type != TYPE_UNDEF)
        sqlite_bind(statement->core.handle, position, value, type == SQLITE_BLOB);
    else if (statement && type == SQLITE_BLOB)
        sqlite3_complain(connection_behind(statement), 0, "Unable to read stream for parameter %" PRId64,
                         position);
    else if (statement)
        sqlite3_complain(connection_behind(statement), 0,
                         "Unknown parameter type: %" PRId64 " for parameter %" PRId64, type, position);
    value_release(value);
    return statement && value.type != TYPE_UNDEF;
}

static bool send_parameters(Object *self)
{
    Array *parameters = array_retain(state_of(self)->parameters);
    bool is_sent = true;
    array_each(entry, parameters)
        is_sent =
            is_sent && send_parameter(self, entry_key(entry).integer, array_list_values(entry.slot->array));
    array_release(parameters);
    return is_sent && statement_of(self);
}

Value php_SQLite3Stmt_clear(Object *self)
{
    Prepared *statement = statement_of(self);
    if (!statement)
        return value_thrown();
    Array *old = statement->parameters;
    statement->parameters = array_empty();
    sqlite.sqlite3_clear_bindings(statement->core.handle);
    array_release(old);
    return value_bool(true);
}

Value php_SQLite3Stmt_getSQL(Object *self, bool expand)
{
    if (!statement_of(self) || !send_parameters(self))
        return value_bool(false);
    if (!expand)
        return value_from_chars(sqlite.sqlite3_sql(state_of(self)->core.handle));
    char *sql = sqlite.sqlite3_expanded_sql(state_of(self)->core.handle);
    return WITH_CLEANUP(sql ? value_from_chars(sql) : value_bool(false), sqlite.sqlite3_free(sql));
}

Value php_SQLite3Stmt_paramCount(Object *self)
{
    return statement_of(self) ? value_int(sqlite.sqlite3_bind_parameter_count(state_of(self)->core.handle))
                              : value_thrown();
}

Value php_SQLite3Stmt_readOnly(Object *self)
{
    return value_bool(statement_of(self) && sqlite.sqlite3_stmt_readonly(state_of(self)->core.handle));
}

Value php_SQLite3Stmt_busy(Object *self)
{
    return value_bool(statement_of(self) && sqlite.sqlite3_stmt_busy(state_of(self)->core.handle));
}

Value php_SQLite3Stmt_reset(Object *self)
{
    const Prepared *statement = statement_of(self);
    if (statement && sqlite.sqlite3_reset(statement->core.handle) != SQLITE_OK)
        return sqlite3_complain_of_last(connection_behind(statement), "Unable to reset statement: ");
    return value_bool(true);
}

/* Running */

/* SQLITE_ROW, SQLITE_DONE, or what has been complained of. */
static int step(Prepared *statement)
{
    int result = sqlite_step(&connection_behind(statement)->core, &statement->core);
    if (result == SQLITE_ROW || result == SQLITE_DONE)
        return result;
    sqlite.sqlite3_reset(statement->core.handle); /* leaves the error with the database */
    sqlite3_complain_of_last(connection_behind(statement), "Unable to execute statement: ");
    return result;
}

static Value current_row(sqlite3_stmt *handle, const Array *names, RowKeys keys)
{
    Array *values = sqlite_current_row(handle);
    if (keys == ROW_POSITIONS)
        return value_array(values);
    Array *row = row_to_array(row_of(names, values), keys);
    array_release(values);
    return value_array(row);
}

Value sqlite3_statement_first(Object *statement, bool wants_row)
{
    sqlite3_stmt *handle = state_of(statement)->core.handle;
    int result = step(state_of(statement));
    if (result != SQLITE_ROW)
        return result != SQLITE_DONE ? value_bool(false)
               : wants_row           ? value_array(array_empty())
                                     : value_null();
    if (!wants_row)
        return sqlite_value_of(sqlite.sqlite3_column_value(handle, 0));
    Array *names = sqlite_column_names(handle);
    Value row = current_row(handle, names, ROW_NAMES);
    array_release(names);
    return row;
}

typedef struct Result {
    Object *statement; /* NULL once it is finalized */
    Array *names;
    bool owns_statement;
} Result;

Value sqlite3_statement_run(Object *statement, bool is_owned_by_result)
{
    sqlite3_stmt *handle = state_of(statement)->core.handle;
    int result = step(state_of(statement));
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        return value_bool(false);
    sqlite.sqlite3_reset(handle);
    Object *object = object_new(class_SQLite3Result());
    *NATIVE_STATE(Result, object) = (Result){object_retain(statement), NULL, is_owned_by_result};
    return value_object(object);
}

Value php_SQLite3Stmt_execute(Object *self)
{
    if (statement_of(self))
        sqlite.sqlite3_reset(state_of(self)->core.handle);
    return !exception_pending() && send_parameters(self) ? sqlite3_statement_run(self, false)
                                                         : value_bool(false);
}

/* The class SQLite3Result */

static void free_result(Object *object)
{
    Result old = *NATIVE_STATE(Result, object);
    *NATIVE_STATE(Result, object) = (Result){0};
    array_release_nullable(old.names);
    if (!old.statement)
        return;
    if (!state_of(old.statement)->core.is_running)
        sqlite.sqlite3_reset(state_of(old.statement)->core.handle);
    object_release(old.statement);
}

static void visit_result(Object *object, ChildVisitor *visit, void *data)
{
    if (NATIVE_STATE(Result, object)->statement)
        visit(value_object(NATIVE_STATE(Result, object)->statement), data);
}

const NativeClass native_SQLite3Result = {
    .size = sizeof(Result), .free = free_result, .children = visit_result};

/* NULL after throwing. */
static Prepared *statement_behind(Object *self)
{
    Object *statement = NATIVE_STATE(Result, self)->statement;
    if (statement && state_of(statement)->core.handle)
        return statement_of(statement);
    throw_plain_error("The SQLite3Result object has not been correctly initialised or is already closed");
    return NULL;
}

static sqlite3_stmt *handle_behind(Object *self)
{
    const Prepared *statement = statement_behind(self);
    return statement ? statement->core.handle : NULL;
}

Value php_SQLite3Result___construct(Object *self)
{
    return throw_exception("SQLite3Result cannot be directly instantiated");
}

Value php_SQLite3Result_numColumns(Object *self)
{
    return handle_behind(self) ? value_int(sqlite.sqlite3_column_count(handle_behind(self))) : value_thrown();
}

static int clamp_column(int64_t column)
{
    return column >= 0 && column <= INT_MAX ? (int)column : -1;
}

Value php_SQLite3Result_columnName(Object *self, int64_t column)
{
    const char *name =
        handle_behind(self) ? sqlite.sqlite3_column_name(handle_behind(self), clamp_column(column)) : NULL;
    return name ? value_from_chars(name) : value_bool(false);
}

Value php_SQLite3Result_columnType(Object *self, int64_t column)
{
    sqlite3_stmt *handle = handle_behind(self);
    if (!handle || !sqlite.sqlite3_data_count(handle))
        return value_bool(false);
    return value_int(sqlite.sqlite3_column_type(handle, clamp_column(column)));
}

/* Null at the end, and false after an error. */
static Value fetch(Object *self, int64_t mode)
{
    Prepared *statement = statement_behind(self);
    int stepped = statement ? step(statement) : SQLITE_MISUSE;
    if (stepped != SQLITE_ROW)
        return stepped == SQLITE_DONE ? value_null() : value_bool(false);
    Result *result = NATIVE_STATE(Result, self);
    if (!result->names)
        result->names = sqlite_column_names(statement->core.handle);
    switch (mode & FETCH_BOTH) {
    case FETCH_ASSOC: return current_row(statement->core.handle, result->names, ROW_NAMES);
    case FETCH_NUM: return current_row(statement->core.handle, result->names, ROW_POSITIONS);
    case FETCH_BOTH: return current_row(statement->core.handle, result->names, ROW_POSITIONS_THEN_NAMES);
    default: return value_array(array_empty());
    }
}

Value php_SQLite3Result_fetchArray(Object *self, int64_t mode)
{
    Value row = fetch(self, mode);
    return row.type == TYPE_ARRAY ? row : value_bool(false);
}

Value php_SQLite3Result_fetchAll(Object *self, int64_t mode)
{
    Array *all = array_empty();
    Value row = value_bool(false);
    while (request_poll() && (row = fetch(self, mode)).type == TYPE_ARRAY)
        array_append(&all, row);
    if (row.type == TYPE_NULL)
        return value_array(all);
    array_release(all);
    return value_bool(false);
}

Value php_SQLite3Result_reset(Object *self)
{
    return value_bool(handle_behind(self) && sqlite.sqlite3_reset(handle_behind(self)) == SQLITE_OK);
}

Value php_SQLite3Result_finalize(Object *self)
{
    if (handle_behind(self) && NATIVE_STATE(Result, self)->owns_statement)
        free_result(self);
    else if (!exception_pending())
        sqlite.sqlite3_reset(handle_behind(self));
    return value_bool(true);
}
