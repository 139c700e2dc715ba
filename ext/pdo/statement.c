/* The class PDOStatement, up to where a row is a list of values. */
#include "ext/pdo/pdo.h"
#include "ext/standard/stream/stream.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/object/callable.h"
#include "vm/object/property.h"

#include <unistd.h>

enum { PARAM_TYPE_BITS = 0xFFFF, QUERY_STRING_SLOT = 0 };

static Statement *state_of(Object *object)
{
    return NATIVE_STATE(Statement, object);
}

static void init_statement(Object *object)
{
    Statement *statement = state_of(object);
    statement->parameters = statement->bound_columns = statement->column_names = array_empty();
}

static void visit_statement(Object *object, ChildVisitor *visit, void *data)
{
    const Statement *statement = state_of(object);
    if (!statement->database)
        return;
    visit(value_object(statement->database), data);
    visit(value_array(statement->parameters), data);
    visit(value_array(statement->bound_columns), data);
    if (value_is_counted(statement->fetching.argument))
        visit(statement->fetching.argument, data);
}

static void free_statement(Object *object)
{
    Statement old = *state_of(object);
    *state_of(object) = (Statement){0};
    if (!old.database)
        return;
    sqlite.sqlite3_finalize(old.handle);
    error_clear(&old.error);
    array_release(old.parameters);
    array_release(old.bound_columns);
    array_release(old.column_names);
    value_release(old.fetching.argument);
    object_release(old.database);
}

const NativeClass native_PDOStatement = {.size = sizeof(Statement),
                                         .init = init_statement,
                                         .free = free_statement,
                                         .holds_external_memory = true,
                                         .children = visit_statement,
                                         .iterate = statement_iterate};

Statement *statement_of(Object *self)
{
    if (state_of(self)->database)
        return state_of(self);
    throw_plain_error("%s object is uninitialized", object_class(self)->name->data);
    return NULL;
}

static void construct(Object *object, Value statement_class)
{
    Func *constructor = object_class(object)->special[METHOD_CONSTRUCT];
    const Value *given = array_find_int(statement_class.array, 1);
    Callable callable = {constructor, context_of_object(object)};
    Array *arguments = given ? array_retain(given->array) : array_empty();
    if (constructor)
        value_release(callable_call_array(&callable, arguments));
    array_release(arguments);
}

Object *statement_new(Object *database, sqlite3_stmt *handle, String *query, Value statement_class)
{
    bool is_custom = value_retain(statement_class).type == TYPE_ARRAY;
    Object *object = object_new(
        is_custom ? class_lookup_string(array_find_int(statement_class.array, 0)->string, LOOKUP_LOADED)
                  : class_PDOStatement());
    if (object) {
        Statement *statement = state_of(object);
        statement->database = object_retain(database);
        statement->handle = handle;
        statement->fetching.mode = database_state(database)->fetch_mode;
        property_store(object, QUERY_STRING_SLOT, value_string(string_retain(query)));
        if (is_custom)
            construct(object, statement_class);
    } else {
        sqlite.sqlite3_finalize(handle);
    }
    value_release(statement_class);
    if (!object || !exception_pending())
        return object;
    object_release(object);
    return NULL;
}

static bool report_failure(Statement *statement)
{
    return report_sqlite_error(database_state(statement->database), &statement->error,
                               sqlite.sqlite3_db_handle(statement->handle));
}

/* Binding */

/* Takes the value. */
static Value add_binding(Array **bindings, Value key, Value value, int64_t type)
{
    if (key.type == TYPE_INT ? key.integer < 1 : !key.string->length) {
        value_release(value);
        return throw_argument_value_error(1, key.type == TYPE_INT ? "must be greater than or equal to 1"
                                                                  : "must not be empty");
    }
    Value binding = value_array(array_new_list((Value[]){value, value_int(type & PARAM_TYPE_BITS)}, 2));
    array_set(bindings, key.type == TYPE_INT ? key_of_int(key.integer) : key_of_name(key.string), binding);
    return value_bool(true);
}

/* Likewise. A name may come without its colon. */
static Value add_parameter(Object *self, Value key, Value value, int64_t type)
{
    if (!statement_of(self)) {
        value_release(value);
        return value_thrown();
    }
    bool lacks_colon = key.type == TYPE_STRING && key.string->length && key.string->data[0] != ':';
    key = lacks_colon ? value_string(string_concat(LITERAL(":"), key.string)) : value_retain(key);
    Value result = add_binding(&state_of(self)->parameters, key, value, type);
    value_release(key);
    return result;
}

Value php_PDOStatement_bindValue(Object *self, Value param, Value value, int64_t type)
{
    return add_parameter(self, param, value_retain(value), type);
}

Value php_PDOStatement_bindParam(Object *self, Value param, Value *var, int64_t type, int64_t maxLength,
                                 Value driverOptions)
{
    return add_parameter(self, param, value_retain(value_ref(place_box(var))), type);
}

Value php_PDOStatement_bindColumn(Object *self, Value column, Value *var, int64_t type, int64_t maxLength,
                                  Value driverOptions)
{
    if (!statement_of(self))
        return value_thrown();
    return add_binding(&state_of(self)->bound_columns, column, value_retain(value_ref(place_box(var))), type);
}

static String *bytes_of(Value value, ParamType type)
{
    if (type != PARAM_LOB || value.type != TYPE_RESOURCE)
        return value_to_string(value);
    Stream *stream = resource_fetch(value.resource, &stream_kind);
    return stream ? stream_read_all(stream, SIZE_MAX) : NULL;
}

/* Gives SQLite's result. */
static int bind_one(sqlite3_stmt *handle, int position, Value value, ParamType type)
{
    if (type == PARAM_NULL || value.type == TYPE_NULL)
        return sqlite.sqlite3_bind_null(handle, position);
    if (type == PARAM_INT || type == PARAM_BOOL)
        return sqlite.sqlite3_bind_int64(handle, position, value_to_int(value));
    String *bytes = bytes_of(value, type);
    if (!bytes)
        return SQLITE_ABORT;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    sqlite3_destructor_type copy = SQLITE_TRANSIENT;
    int result =
        type == PARAM_LOB
            ? sqlite.sqlite3_bind_blob64(handle, position, bytes->data, bytes->length, copy)
            : sqlite.sqlite3_bind_text64(handle, position, bytes->data, bytes->length, copy, SQLITE_UTF8);
    string_release(bytes);
    return result;
}

static bool bind_parameters(Statement *statement)
{
    Array *parameters = array_retain(statement->parameters);
    bool is_bound = true;
    array_each(entry, parameters) {
        ArrayKey key = entry_key(entry);
        const Value *binding = array_list_values(entry.slot->array);
        int position = key.string ? sqlite.sqlite3_bind_parameter_index(statement->handle, key.string->data)
                                  : (int)MIN(key.integer, INT32_MAX);
        Value value = value_copy_deref(binding[0]);
        int result = bind_one(statement->handle, position, value, (ParamType)binding[1].integer);
        is_bound = !exception_pending() && (result == SQLITE_OK || report_failure(statement));
        value_release(value);
        if (!is_bound)
            break;
    }
    array_release(parameters);
    return is_bound;
}

/* Executing */

static void stop(Statement *statement)
{
    sqlite.sqlite3_reset(statement->handle);
    statement->has_more = statement->has_unread_row = false;
}

/* False after an error. */
static bool step(Statement *statement)
{
    int result = sqlite.sqlite3_step(statement->handle);
    statement->has_more = result == SQLITE_ROW;
    if (!statement->has_more)
        stop(statement); /* leaves the error with the database */
    return result == SQLITE_ROW || result == SQLITE_DONE || report_failure(statement);
}

static void name_columns(Statement *statement)
{
    NameCase name_case = database_state(statement->database)->name_case;
    int count = sqlite.sqlite3_column_count(statement->handle);
    Array *names = array_new((size_t)count);
    for (int i = 0; i < count; i++) {
        String *name = string_from_chars(sqlite.sqlite3_column_name(statement->handle, i));
        array_push_reserved(names, value_string(name_case == CASE_UPPER   ? string_to_upper(name)
                                                : name_case == CASE_LOWER ? string_to_lower(name)
                                                                          : string_retain(name)));
        string_release(name);
    }
    array_release(statement->column_names);
    statement->column_names = names;
}

bool statement_execute(Statement *statement)
{
    error_clear(&statement->error);
    if (!statement->handle)
        return false;
    stop(statement);
    if (!bind_parameters(statement) || !step(statement))
        return false;
    statement->has_unread_row = statement->has_more;
    if (!statement->has_more)
        statement->changed_rows = sqlite.sqlite3_changes(sqlite.sqlite3_db_handle(statement->handle));
    name_columns(statement);
    return true;
}

Value php_PDOStatement_execute(Object *self, Array *params)
{
    Statement *statement = statement_of(self);
    if (statement && params) {
        Array *old = statement->parameters;
        statement->parameters = array_empty();
        array_release(old);
        array_each(entry, params) {
            ArrayKey key = entry_key(entry);
            Value position =
                key.string ? value_string(key.string) : value_int(MIN(key.integer, INT32_MAX) + 1);
            if (value_is_thrown(add_parameter(self, position, value_retain(entry_value(entry)), PARAM_STR)))
                return value_thrown();
        }
    }
    return value_bool(statement && statement_execute(statement));
}

/* Rows */

static Value stored_value(sqlite3_stmt *handle, int column)
{
    switch (sqlite.sqlite3_column_type(handle, column)) {
    case SQLITE_NULL: return value_null();
    case SQLITE_INTEGER: return value_int(sqlite.sqlite3_column_int64(handle, column));
    case SQLITE_FLOAT: return value_float(sqlite.sqlite3_column_double(handle, column));
    case SQLITE_TEXT: sqlite.sqlite3_column_text(handle, column); break; /* makes it UTF-8 */
    default: break;
    }
    const char *bytes = sqlite.sqlite3_column_blob(handle, column);
    return value_from_span(bytes ? (Span){bytes, (size_t)sqlite.sqlite3_column_bytes(handle, column)}
                                 : SPAN(""));
}

static Value column_value(const Statement *statement, int column)
{
    const Database *database = database_state(statement->database);
    Value value = stored_value(statement->handle, column);
    if (database->stringifies && (value.type == TYPE_INT || value.type == TYPE_FLOAT))
        return value_string(value.type == TYPE_INT ? string_from_int(value.integer)
                                                   : string_from_float(value.real));
    if (database->nulls == NULL_TO_EMPTY && value.type == TYPE_NULL)
        return value_string(string_empty());
    if (database->nulls == NULL_FOR_EMPTY && value.type == TYPE_STRING && !value.string->length)
        place_replace(&value, value_null());
    return value;
}

static Value convert_column(Value value, ParamType type)
{
    if (value.type == TYPE_NULL || type == PARAM_NULL)
        return value_null();
    if (type == PARAM_LOB && value.type == TYPE_STRING) {
        Stream *stream = stream_open_memory("w+b", SIZE_MAX);
        stream_write(stream, string_span(value.string));
        stream_seek(stream, 0, SEEK_SET);
        return stream_to_value(stream);
    }
    return type == PARAM_INT    ? value_int(value_to_int(value))
           : type == PARAM_BOOL ? value_bool(value_to_bool(value))
           : type == PARAM_STR  ? value_cast(value, TYPE_STRING)
                                : value_retain(value);
}

static int64_t column_of_key(const Statement *statement, ArrayKey key)
{
    if (!key.string)
        return key.integer - 1;
    array_each(entry, statement->column_names) {
        if (string_equal(entry.slot->string, key.string))
            return entry_key(entry).integer;
    }
    return -1;
}

static void assign_bound_columns(const Statement *statement, const Array *row)
{
    Array *bindings = array_retain(statement->bound_columns);
    array_each(entry, bindings) {
        const Value *binding = array_list_values(entry.slot->array);
        const Value *value = array_find_int(row, column_of_key(statement, entry_key(entry)));
        if (value && !exception_pending())
            ref_assign(binding[0].ref, convert_column(*value, (ParamType)binding[1].integer));
    }
    array_release(bindings);
}

Array *statement_next_row(Statement *statement)
{
    if (statement->has_more && !statement->has_unread_row && !step(statement))
        return NULL;
    statement->has_unread_row = false;
    if (!statement->has_more)
        return NULL;
    Array *row = array_new(array_count(statement->column_names));
    for (uint32_t i = 0; i < array_count(statement->column_names); i++)
        array_push_reserved(row, column_value(statement, (int)i));
    assign_bound_columns(statement, row);
    return row;
}

/* The rest */

Value php_PDOStatement_closeCursor(Object *self)
{
    if (statement_of(self))
        stop(state_of(self));
    return value_bool(true);
}

Value php_PDOStatement_columnCount(Object *self)
{
    return statement_of(self) ? value_int(array_count(state_of(self)->column_names)) : value_thrown();
}

Value php_PDOStatement_rowCount(Object *self)
{
    return statement_of(self) ? value_int(state_of(self)->changed_rows) : value_thrown();
}

Value php_PDOStatement_errorCode(Object *self)
{
    return statement_of(self) ? error_code(&state_of(self)->error) : value_thrown();
}

Value php_PDOStatement_errorInfo(Object *self)
{
    return statement_of(self) ? error_info(&state_of(self)->error) : value_thrown();
}

static Value report_unsupported(Object *self, const char *detail)
{
    Statement *statement = statement_of(self);
    return value_bool(statement &&
                      report_misuse(database_state(statement->database), &statement->error, "IM001", detail));
}

Value php_PDOStatement_nextRowset(Object *self)
{
    return report_unsupported(self, "driver does not support multiple rowsets");
}

Value php_PDOStatement_getAttribute(Object *self, int64_t name)
{
    return report_unsupported(self, "driver doesn't support getting that attribute");
}

/* None of PDO's own attributes applies to a statement of SQLite's. */
Value php_PDOStatement_setAttribute(Object *self, int64_t attribute, Value value)
{
    return statement_of(self) ? value_bool(false) : value_thrown();
}

Value php_PDOStatement_getColumnMeta(Object *self, int64_t column)
{
    static const struct {
        const char *name;
        ParamType type;
    } kinds[] = {[SQLITE_INTEGER] = {"integer", PARAM_INT},
                 [SQLITE_FLOAT] = {"double", PARAM_STR},
                 [SQLITE_TEXT] = {"string", PARAM_STR},
                 [SQLITE_BLOB] = {"string", PARAM_STR},
                 [SQLITE_NULL] = {"null", PARAM_NULL}};
    const Statement *statement = statement_of(self);
    if (statement && column < 0)
        return throw_argument_value_error(1, "must be greater than or equal to 0");
    const Value *name = statement ? array_find_int(statement->column_names, column) : NULL;
    if (!name)
        return value_bool(false);
    int kind = sqlite.sqlite3_column_type(statement->handle, (int)column);
    const char *declared = sqlite.sqlite3_column_decltype(statement->handle, (int)column);
    const char *table = sqlite.sqlite3_column_table_name(statement->handle, (int)column);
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
    array_set_field(&facts, "name", value_retain(*name));
    array_set_field(&facts, "len", value_int(-1));
    array_set_field(&facts, "precision", value_int(0));
    return value_array(facts);
}
