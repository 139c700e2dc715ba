/* The class PDOStatement, up to where a row is a list of values. */
#include "ext/database/row.h"
#include "ext/pdo/pdo.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/value/ref.h"

#include <unistd.h>

static Statement *state_of(Object *object)
{
    return NATIVE_STATE(Statement, object);
}

static void visit_statement(Object *object, ChildVisitor *visit, void *data)
{
    const Statement *statement = state_of(object);
    if (!statement->session)
        return;
    visit(value_object(statement->database), data);
    visit(value_array(statement->parameters), data);
    visit(value_array(statement->bound_columns), data);
    if (value_is_counted(statement->fetching.argument))
        visit(statement->fetching.argument, data);
}

static void free_statement(Object *object)
{
    Statement *statement = state_of(object);
    if (statement->session)
        statement->session->driver->free_cursor(statement);
    Statement old = *statement;
    *statement = (Statement){0};
    string_release_nullable(old.query);
    if (!old.session)
        return;
    heap_free(old.cursor, old.session->driver->cursor_size);
    pdo_error_clear(&old.error);
    string_release_nullable(old.sent_query);
    array_release_nullable(old.slots);
    array_release_nullable(old.last_row);
    array_release(old.parameters);
    array_release(old.bound_columns);
    array_release(old.column_names);
    value_release(old.fetching.argument);
    pdo_session_release(old.session);
    object_release(old.database);
}

/* $queryString can be set once, which PDO does unless a program made the object. */

static bool is_query_string(const String *name)
{
    return string_is(name, "queryString");
}

static Value get_property(Object *object, String *name, Access access)
{
    String *query = state_of(object)->query;
    if (!is_query_string(name))
        return value_undef();
    if (query || access == ACCESS_QUIET)
        return query ? value_string(string_retain(query)) : value_null();
    return throw_plain_error(
        "Typed property PDOStatement::$queryString must not be accessed before initialization");
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    const String *query = state_of(object)->query;
    *answer = query && (test != PRESENCE_NOT_EMPTY || string_to_bool(query));
    return is_query_string(name);
}

static bool unset_property(Object *object, String *name)
{
    if (is_query_string(name))
        throw_plain_error("Property queryString is read only");
    return is_query_string(name);
}

static bool set_property(Object *object, String *name, Value value)
{
    if (!is_query_string(name) || state_of(object)->query)
        return unset_property(object, name);
    if (value.type == TYPE_STRING)
        state_of(object)->query = string_retain(value.string);
    else
        throw_type_error("Cannot assign %s to property PDOStatement::$queryString of type string",
                         value_name(value));
    return true;
}

static Array *list_properties(Object *object, PropertyPurpose purpose)
{
    if (!state_of(object)->query ||
        (purpose == PURPOSE_DEBUG && object_class(object)->special[METHOD_DEBUG_INFO]))
        return NULL;
    Array *all = array_empty(), *plain = object_plain_properties(object);
    array_set_field(&all, "queryString", value_string(string_retain(state_of(object)->query)));
    array_add_missing(&all, plain);
    array_release(plain);
    return all;
}

static int compare(Value left, Value right)
{
    return left.type == right.type ? left.object != right.object : object_compare_plain(left, right);
}

const NativeClass native_PDOStatement = {.size = sizeof(Statement),
                                         .free = free_statement,
                                         .holds_external_memory = true,
                                         .children = visit_statement,
                                         .get_property = get_property,
                                         .set_property = set_property,
                                         .has_property = has_property,
                                         .unset_property = unset_property,
                                         .properties = list_properties,
                                         .compare = compare,
                                         .iterate = pdo_statement_iterate};

Statement *pdo_statement_of(Object *self)
{
    if (state_of(self)->session)
        return state_of(self);
    throw_plain_error("%s object is uninitialized", object_class(self)->name->data);
    return NULL;
}

/* The same, for a method that forgets the last error. */
static Statement *begin_method(Object *self)
{
    Statement *statement = pdo_statement_of(self);
    if (statement)
        pdo_error_clear(&statement->error);
    return statement;
}

bool pdo_statement_report(const Statement *statement)
{
    return pdo_report(database_state(statement->database), &statement->error);
}

/* Making */

static Array *constructor_arguments(Value statement_class)
{
    const Value *given = statement_class.type == TYPE_ARRAY ? array_find_int(statement_class.array, 1) : NULL;
    return given && value_deref(*given).type == TYPE_ARRAY ? value_deref(*given).array : NULL;
}

static Object *instantiate(Value statement_class)
{
    Value name = statement_class.type == TYPE_ARRAY ? value_deref(*array_find_int(statement_class.array, 0))
                                                    : value_null();
    Class *cls = name.type == TYPE_STRING ? class_lookup_string(name.string, LOOKUP_LOADED) : NULL;
    if (!cls || !class_is_a(cls, class_PDOStatement()))
        return object_new(class_PDOStatement());
    if (!constructor_arguments(statement_class) || cls->special[METHOD_CONSTRUCT])
        return object_new(cls);
    throw_plain_error("User-supplied statement does not accept constructor arguments");
    return NULL;
}

Object *pdo_statement_new(Object *database, String *query, Value statement_class, const Array *options)
{
    Object *object = instantiate(statement_class);
    Session *session = object ? pdo_begin_method(database, NULL) : NULL;
    if (session) {
        Statement *statement = state_of(object);
        session->count++;
        *statement = (Statement){.session = session,
                                 .cursor = heap_alloc_zeroed(session->driver->cursor_size),
                                 .query = string_retain(query),
                                 .is_emulated = session->emulates_prepares,
                                 .column_names = array_empty(),
                                 .database = object_retain(database),
                                 .parameters = array_empty(),
                                 .bound_columns = array_empty(),
                                 .fetching = {database_state(database)->fetch_mode}};
        if (session->driver->prepare(statement, options))
            return object;
        if (pdo_has_failed(&statement->error))
            pdo_error_move(&database_state(database)->error, &statement->error);
    }
    if (object) {
        object_skip_destructor(object);
        object_release(object);
    }
    pdo_report(database_state(database), &database_state(database)->error);
    return NULL;
}

void pdo_statement_construct(Object *object, Value statement_class)
{
    Array *arguments = constructor_arguments(statement_class);
    arguments = arguments ? array_retain(arguments) : array_empty();
    row_construct_object(object, arguments);
    array_release(arguments);
}

/* Executing */

void pdo_set_columns(Statement *statement, Array *names)
{
    NameCase name_case = database_state(statement->database)->name_case;
    for (uint32_t i = 0; i < array_count(names) && name_case != CASE_NATURAL; i++) {
        String *name = array_find_int(names, i)->string;
        array_set_int(&names, i,
                      value_string(name_case == CASE_UPPER ? string_to_upper(name) : string_to_lower(name)));
    }
    array_release(statement->column_names);
    statement->column_names = names;
}

static bool emulate(Statement *statement, const Array *parameters)
{
    String *sql = pdo_write_in_parameters(statement, parameters);
    string_release_nullable(statement->sent_query);
    statement->sent_query = sql;
    return sql && statement->session->driver->execute(statement, array_empty());
}

bool pdo_statement_execute(Statement *statement)
{
    pdo_error_clear(&statement->error);
    Array *parameters = pdo_gather_parameters(statement);
    bool is_done =
        parameters && (statement->is_emulated ? emulate(statement, parameters)
                                              : statement->session->driver->execute(statement, parameters));
    array_release_nullable(parameters);
    statement->was_executed |= is_done;
    return is_done;
}

/* Rows */

Value pdo_stream_of(Span bytes)
{
    Stream *stream = stream_open_memory("w+b", SIZE_MAX);
    stream_write(stream, bytes);
    stream_seek(stream, 0, SEEK_SET);
    memcpy(stream->mode, "rb", sizeof "rb");
    return stream_to_value(stream);
}

static Value as_text(Value value)
{
    if (value.type == TYPE_BOOL)
        return value_string(string_from_int(value.integer));
    if (value.type == TYPE_FLOAT)
        return value_string(string_from_float(value.real));
    if (value.type != TYPE_RESOURCE)
        return value_cast(value, TYPE_STRING);
    Stream *stream = resource_fetch(value.resource, &stream_kind);
    return value_string_or_false(stream ? stream_read_all(stream, SIZE_MAX) : NULL);
}

static void apply_attributes(const Database *database, Value *cell)
{
    if (database->stringifies && cell->type != TYPE_NULL && cell->type != TYPE_STRING)
        place_replace(cell, as_text(*cell));
    if (database->nulls == NULL_TO_EMPTY && cell->type == TYPE_NULL)
        *cell = value_string(string_empty());
    else if (database->nulls == NULL_FOR_EMPTY && cell->type == TYPE_STRING && !cell->string->length)
        place_replace(cell, value_null());
}

static Value as_large_object(Statement *statement, uint32_t column, Value value)
{
    const PdoDriver *driver = statement->session->driver;
    Value opened =
        driver->open_large_object ? driver->open_large_object(statement, column, value) : value_undef();
    if (opened.type != TYPE_UNDEF)
        return opened;
    return value.type == TYPE_STRING && !database_state(statement->database)->stringifies
               ? pdo_stream_of(string_span(value.string))
               : value_retain(value);
}

static Value convert_column(Statement *statement, uint32_t column, Value value, ParamType type)
{
    switch (value.type == TYPE_NULL ? PARAM_NULL : type) {
    case PARAM_NULL: return value_null();
    case PARAM_INT: return value_int(value_to_int(value));
    case PARAM_BOOL: return value_bool(value_to_bool(value));
    case PARAM_STR: return as_text(value);
    case PARAM_LOB: return as_large_object(statement, column, value);
    default: return value_retain(value);
    }
}

int64_t pdo_column_of_name(const Statement *statement, const String *name)
{
    array_each(entry, statement->column_names) {
        if (string_equal(entry.slot->string, name))
            return entry_key(entry).integer;
    }
    return -1;
}

static void assign_bound_columns(Statement *statement, const Array *row)
{
    Array *bindings = array_retain(statement->bound_columns);
    array_each(entry, bindings) {
        ArrayKey key = entry_key(entry);
        Parameter target = parameter_of(*entry.slot);
        int64_t column = key.string ? pdo_column_of_name(statement, key.string) : key.integer - 1;
        if (column >= array_count(row))
            throw_value_error("Invalid column index");
        if (exception_pending())
            break;
        if (column >= 0)
            ref_assign(target.value.ref, convert_column(statement, (uint32_t)column,
                                                        *array_find_int(row, column), target.type));
    }
    array_release(bindings);
}

Array *pdo_statement_next_row(Statement *statement, Orientation orientation, int64_t offset)
{
    const Database *database = database_state(statement->database);
    Array *row =
        statement->was_executed ? statement->session->driver->fetch(statement, orientation, offset) : NULL;
    if (!row)
        return NULL;
    for (uint32_t i = 0; (database->stringifies || database->nulls) && i < array_count(row); i++)
        apply_attributes(database, array_find_int(row, i));
    if (statement->lazy_row) {
        array_release_nullable(statement->last_row);
        statement->last_row = array_retain(row);
    }
    if (array_count(statement->bound_columns))
        assign_bound_columns(statement, row);
    return row;
}

/* The rest */

Value php_PDOStatement_closeCursor(Object *self)
{
    Statement *statement = begin_method(self);
    return value_bool(statement && (statement->session->driver->close_cursor(statement) ||
                                    pdo_statement_report(statement)));
}

static Value report_unsupported(Statement *statement, const char *detail)
{
    pdo_misuse(&statement->error, "IM001", detail);
    return value_bool(pdo_statement_report(statement));
}

Value php_PDOStatement_nextRowset(Object *self)
{
    Statement *statement = begin_method(self);
    if (statement && !statement->session->driver->next_rowset)
        return report_unsupported(statement, "driver does not support multiple rowsets");
    return value_bool(
        statement && (statement->session->driver->next_rowset(statement) || pdo_statement_report(statement)));
}

Value php_PDOStatement_columnCount(Object *self)
{
    return pdo_statement_of(self) ? value_int(array_count(state_of(self)->column_names)) : value_thrown();
}

Value php_PDOStatement_rowCount(Object *self)
{
    return pdo_statement_of(self) ? value_int(state_of(self)->row_count) : value_thrown();
}

Value php_PDOStatement_errorCode(Object *self)
{
    return pdo_statement_of(self) ? pdo_error_code(&state_of(self)->error) : value_thrown();
}

Value php_PDOStatement_errorInfo(Object *self)
{
    return pdo_statement_of(self) ? pdo_error_info(&state_of(self)->error) : value_thrown();
}

Value php_PDOStatement_getAttribute(Object *self, int64_t name)
{
    Statement *statement = begin_method(self);
    if (!statement || name == ATTR_EMULATE_PREPARES)
        return value_bool(statement && statement->is_emulated);
    const PdoDriver *driver = statement->session->driver;
    if (!driver->get_statement_attribute)
        return report_unsupported(statement, "This driver doesn't support getting attributes");
    Value value = driver->get_statement_attribute(statement, name);
    return value.type == TYPE_UNDEF
               ? report_unsupported(statement, "driver doesn't support getting that attribute")
               : value;
}

Value php_PDOStatement_setAttribute(Object *self, int64_t attribute, Value value)
{
    Statement *statement = begin_method(self);
    if (statement && !statement->session->driver->set_statement_attribute)
        return report_unsupported(statement, "This driver doesn't support setting attributes");
    return value_bool(statement &&
                      statement->session->driver->set_statement_attribute(statement, attribute, value));
}

Value php_PDOStatement_getColumnMeta(Object *self, int64_t column)
{
    Statement *statement = begin_method(self);
    if (statement && column < 0)
        return throw_negative_argument(1);
    if (!statement || column >= array_count(statement->column_names))
        return value_bool(false);
    Value name = value_retain(*array_find_int(statement->column_names, column));
    ColumnSize size = {-1, 0};
    Array *facts = statement->session->driver->describe_column(statement, (uint32_t)column, &size);
    if (!facts) {
        value_release(name);
        return value_bool(false);
    }
    array_set_field(&facts, "name", name);
    array_set_field(&facts, "len", value_int(size.length));
    array_set_field(&facts, "precision", value_int(size.precision));
    return value_array(facts);
}
