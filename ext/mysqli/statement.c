/* The class mysqli_stmt. */
#include "ext/mysqli/mysqli.h"
#include "vm/value/number.h"
#include "vm/value/ref.h"

enum { ATTRIBUTE_CURSOR_TYPE = 1 };

typedef struct Statement {
    Stage stage;
    MysqlStatement core;
    String *query;
    String *types;     /* a letter for each parameter; NULL while none is bound */
    Array *parameters; /* lists of REFs, or of the values that execute was given */
    Array *targets;
    Array *long_data; /* by position: what send_long_data has gathered */
} Statement;

static Statement *state_of(Object *object)
{
    return NATIVE_STATE(Statement, object);
}

/* These two give NULL after throwing. */
static Statement *statement_at(Object *self, Stage needed)
{
    return mysqli_check_stage(self, state_of(self)->stage, needed) ? state_of(self) : NULL;
}

static Statement *statement_of(Object *self)
{
    return statement_at(self, STAGE_READY);
}

static void replace_array(Array **place, Array *array)
{
    Array *old = *place;
    *place = array;
    array_release(old);
}

static void free_statement(Object *object)
{
    Statement *statement = state_of(object);
    if (statement->stage == STAGE_CLOSED)
        return;
    mysqlnd_statement_close(&statement->core);
    Statement old = *statement;
    *statement = (Statement){0};
    string_release_nullable(old.query);
    string_release_nullable(old.types);
    array_release(old.long_data);
    array_release(old.parameters);
    array_release(old.targets);
}

static void visit_statement(Object *object, ChildVisitor *visit, void *data)
{
    const Statement *statement = state_of(object);
    if (statement->stage != STAGE_CLOSED) {
        visit(value_array(statement->parameters), data);
        visit(value_array(statement->targets), data);
    }
}

Value php_mysqli_stmt_close(Object *self)
{
    if (statement_of(self))
        free_statement(self);
    return value_bool(true);
}

/* Preparing */

static void initialize(Object *object, MysqlLink *link)
{
    Statement *statement = state_of(object);
    statement->stage = STAGE_INITIALIZED;
    statement->parameters = statement->targets = statement->long_data = array_empty();
    mysqlnd_statement_init(&statement->core, link);
}

static bool prepare(Statement *statement, String *query)
{
    if (!mysqlnd_statement_prepare(&statement->core, string_span(query))) {
        statement->core.link->error = statement->core.error;
        return false;
    }
    statement->stage = STAGE_READY;
    string_release_nullable(statement->query);
    statement->query = string_retain(query);
    string_release_nullable(statement->types);
    statement->types = NULL;
    Array *bound[] = {statement->long_data, statement->parameters, statement->targets};
    statement->parameters = statement->targets = statement->long_data = array_empty();
    for (size_t i = 0; i < COUNT_OF(bound); i++)
        array_release(bound[i]);
    return true;
}

Value php_mysqli_stmt_prepare(Object *self, String *query)
{
    Statement *statement = statement_at(self, STAGE_INITIALIZED);
    return statement ? mysqli_outcome(&statement->core.error, prepare(statement, query)) : value_thrown();
}

Value php_mysqli_stmt___construct(Object *self, Object *mysql, String *query)
{
    if (state_of(self)->stage != STAGE_CLOSED)
        return throw_plain_error("Cannot call constructor twice");
    MysqlLink *link = mysqli_link_of(mysql);
    if (link)
        initialize(self, link);
    if (link && query)
        php_mysqli_stmt_prepare(self, query);
    return value_null();
}

Value php_mysqli_stmt_init(Object *self)
{
    MysqlLink *link = mysqli_link_of(self);
    if (!link)
        return value_thrown();
    Object *object = object_new(class_mysqli_stmt());
    initialize(object, link);
    return value_object(object);
}

Value php_mysqli_prepare(Object *self, String *query)
{
    Value statement = php_mysqli_stmt_init(self);
    if (value_is_thrown(statement) || php_mysqli_stmt_prepare(statement.object, query).integer)
        return statement;
    value_release(statement);
    return value_bool(false);
}

/* Binding */

static Array *list_of_references(VarArgs variables)
{
    Array *list = array_new(variables.count);
    for (uint32_t i = 0; i < variables.count; i++)
        array_push_reserved(list, value_retain(variables.values[i]));
    return list;
}

/* Takes both. */
static void set_parameters(Statement *statement, String *types, Array *parameters)
{
    string_release_nullable(statement->types);
    statement->types = types;
    replace_array(&statement->long_data, array_empty());
    replace_array(&statement->parameters, parameters);
}

Value php_mysqli_stmt_bind_param(Object *self, String *types, VarArgs vars)
{
    Statement *statement = statement_of(self);
    if (!statement)
        return value_thrown();
    if (!types->length)
        return throw_empty_argument(mysqli_position(1));
    if (types->length != vars.count)
        return throw_argument_count_error(
            "The number of elements in the type definition string must match the number of bind variables");
    if (vars.count != statement->core.handle->param_count)
        return throw_argument_count_error(
            "The number of variables must match the number of parameters in the prepared statement");
    if (strspn(types->data, "bdis") != types->length)
        return throw_argument_value_error(mysqli_position(1),
                                          "must only contain the \"b\", \"d\", \"i\", \"s\" type specifiers");
    set_parameters(statement, string_retain(types), list_of_references(vars));
    return value_bool(true);
}

Value php_mysqli_stmt_bind_result(Object *self, VarArgs vars)
{
    Statement *statement = statement_of(self);
    if (statement && vars.count != statement->core.handle->field_count)
        return throw_argument_count_error(
            "Number of bind variables doesn't match number of fields in prepared statement");
    if (statement)
        replace_array(&statement->targets, list_of_references(vars));
    return value_bool(true);
}

Value php_mysqli_stmt_send_long_data(Object *self, int64_t param_num, String *data)
{
    Statement *statement = statement_of(self);
    if (!statement)
        return value_thrown();
    if (param_num < 0)
        return throw_negative_argument(mysqli_position(1));
    MysqlError *error = &statement->core.error;
    mysqlnd_error_clear(error);
    if (!statement->types)
        return mysqli_outcome(error, mysqlnd_fail_out_of_sync(error));
    if (param_num >= statement->types->length)
        return mysqli_outcome(error,
                              mysqlnd_fail(error, CR_INVALID_PARAMETER_NO, "Invalid parameter number"));
    if (statement->types->data[param_num] != 'b')
        return mysqli_outcome(error, mysqlnd_fail(error, CR_INVALID_BUFFER_USE, "Not long data"));
    Value *gathered = array_slot_int(&statement->long_data, param_num);
    *gathered =
        value_string(gathered->type == TYPE_STRING ? string_append(gathered->string, string_span(data))
                                                   : string_retain(data));
    return value_bool(true);
}

static bool bind_list(Statement *statement, Array *values, uint32_t position)
{
    uint32_t count = statement->core.handle->param_count;
    if (!array_is_list(values))
        throw_argument_value_error(position, "must be a list array");
    else if (array_count(values) != count)
        throw_argument_value_error(position, "must consist of exactly %u elements, %u present", count,
                                   array_count(values));
    if (exception_pending())
        return false;
    String *types = string_alloc(count);
    memset(types->data, 's', count);
    set_parameters(statement, types, array_retain(values));
    return true;
}

/* Executing */

/* An integer that no int holds goes as text, for the server to judge. */
static Value convert(Value value, char type)
{
    if (value.type == TYPE_NULL)
        return value;
    if (type == 'i' && (value.type == TYPE_INT || float_fits_int(value_to_float(value))))
        return value_int(value_to_int(value));
    return value_cast(value, type == 'd' ? TYPE_FLOAT : TYPE_STRING);
}

/* A list. It runs PHP code, so the statement may be another afterwards. */
static Array *convert_parameters(const Statement *statement, const String *types)
{
    Array *bound = array_retain(statement->parameters), *long_data = array_retain(statement->long_data);
    Array *values = array_new(array_count(bound));
    array_each(entry, bound) {
        uint32_t i = array_count(values);
        const Value *gathered = array_find_int(long_data, i);
        Value given = value_copy_deref(gathered ? *gathered : *entry.slot);
        Value value = convert(given, types->data[i]);
        value_release(given);
        if (value_is_thrown(value))
            break;
        array_push_reserved(values, value);
    }
    array_release(bound);
    array_release(long_data);
    return values;
}

static bool send_parameters(MysqlStatement *core, const Array *values, const String *types)
{
    uint32_t count = core->handle->param_count;
    if (array_count(values) != count)
        return mysqlnd_fail(&core->error, CR_PARAMS_NOT_BOUND,
                            "No data supplied for parameters in prepared statement");
    MysqlParameter *parameters = heap_alloc((count + 1) * sizeof *parameters);
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = (MysqlParameter){*array_find_int(values, i), types->data[i] == 'b'};
    bool is_done = mysqlnd_statement_execute(core, parameters);
    heap_free(parameters, (count + 1) * sizeof *parameters);
    return is_done;
}

static Value execute(Object *self, Array *given, uint32_t position)
{
    if (!statement_of(self) || (given && !bind_list(state_of(self), given, position)))
        return value_thrown();
    Statement *statement = state_of(self);
    String *types = statement->types ? string_retain(statement->types) : string_empty();
    Array *values = statement->types ? convert_parameters(statement, types) : array_empty();
    bool is_usable = !exception_pending() && statement_of(self);
    bool is_done = is_usable && send_parameters(&statement->core, values, types);
    string_release(types);
    array_release(values);
    if (!is_usable)
        return value_thrown();
    replace_array(&statement->long_data, array_empty());
    if (!is_done) {
        statement->core.link->error = statement->core.error;
        return mysqli_outcome(&statement->core.error, false);
    }
    mysqli_report_index(statement->core.link, string_span(statement->query));
    return value_bool(true);
}

Value php_mysqli_stmt_execute(Object *self, Array *params)
{
    return execute(self, params, mysqli_position(1));
}

Value php_mysqli_execute_query(Object *self, String *query, Array *params)
{
    Value statement = php_mysqli_prepare(self, query);
    if (statement.type != TYPE_OBJECT)
        return statement;
    Value result = execute(statement.object, params, mysqli_position(2));
    if (!exception_pending() && result.integer && state_of(statement.object)->core.rows)
        result = php_mysqli_stmt_get_result(statement.object);
    value_release(statement);
    return result;
}

/* Results */

static Value out_of_sync(Statement *statement)
{
    return mysqli_outcome(&statement->core.error, mysqlnd_fail_out_of_sync(&statement->core.error));
}

static bool has_untouched_rows(const Statement *statement)
{
    const MysqlRows *rows = statement->core.rows;
    return rows && !rows->count && mysqlnd_rows_are_arriving(rows);
}

Value php_mysqli_stmt_store_result(Object *self)
{
    Statement *statement = statement_of(self);
    if (!statement || !statement->core.handle->field_count)
        return value_bool(true);
    if (!has_untouched_rows(statement))
        return out_of_sync(statement);
    return mysqli_outcome(&statement->core.error, mysqlnd_rows_buffer(statement->core.rows));
}

Value php_mysqli_stmt_get_result(Object *self)
{
    Statement *statement = statement_of(self);
    if (!statement || !statement->core.handle->field_count)
        return value_bool(false);
    if (!has_untouched_rows(statement))
        return out_of_sync(statement);
    MysqlRows *rows = statement->core.rows;
    if (!mysqlnd_rows_buffer(rows))
        return mysqli_outcome(&statement->core.error, false);
    statement->core.rows = NULL;
    return mysqli_result_new(rows, NULL);
}

Value php_mysqli_stmt_fetch(Object *self)
{
    Statement *statement = statement_of(self);
    if (!statement)
        return value_thrown();
    if (!statement->core.rows)
        return out_of_sync(statement);
    mysqlnd_error_clear(&statement->core.error);
    Array *row = mysqlnd_rows_next(statement->core.rows);
    if (!row)
        return statement->core.error.code ? mysqli_outcome(&statement->core.error, false) : value_null();
    Array *targets = array_retain(statement->targets);
    for (uint32_t i = 0; i < MIN(array_count(targets), array_count(row)) && !exception_pending(); i++) {
        const Value *target = array_find_int(targets, i);
        if (target->type == TYPE_REF)
            ref_assign(target->ref, value_retain(*array_find_int(row, i)));
    }
    array_release(targets);
    array_release(row);
    return value_bool(true);
}

Value php_mysqli_stmt_result_metadata(Object *self)
{
    const Statement *statement = statement_of(self);
    const MYSQL_STMT *handle = statement ? statement->core.handle : NULL;
    if (!handle || !handle->field_count)
        return value_bool(false);
    return mysqli_result_new(mysqlnd_rows_describe(handle->fields, handle->field_count), NULL);
}

Value php_mysqli_stmt_data_seek(Object *self, int64_t offset)
{
    if (offset < 0)
        return throw_negative_argument(mysqli_position(1));
    MysqlRows *rows = statement_of(self) ? state_of(self)->core.rows : NULL;
    if (rows && rows->is_buffered)
        mysqlnd_rows_seek(rows, (uint64_t)offset);
    return value_null();
}

Value php_mysqli_stmt_free_result(Object *self)
{
    if (statement_of(self))
        mysqlnd_statement_drop_rows(&state_of(self)->core);
    return value_null();
}

Value php_mysqli_stmt_more_results(Object *self)
{
    return value_bool(statement_of(self) && mysqlnd_statement_has_more_results(&state_of(self)->core));
}

Value php_mysqli_stmt_next_result(Object *self)
{
    MysqlStatement *core = statement_of(self) ? &state_of(self)->core : NULL;
    if (!core)
        return value_thrown();
    mysqlnd_error_clear(&core->error);
    return mysqli_outcome(&core->error, mysqlnd_statement_next_result(core));
}

Value php_mysqli_stmt_reset(Object *self)
{
    Statement *statement = statement_of(self);
    if (!statement)
        return value_thrown();
    replace_array(&statement->long_data, array_empty());
    return mysqli_outcome(&statement->core.error, mysqlnd_statement_reset(&statement->core));
}

Value php_mysqli_stmt_get_warnings(Object *self)
{
    return statement_of(self) ? mysqli_warnings(state_of(self)->core.link) : value_thrown();
}

/* Attributes and properties */

static bool check_attribute(int64_t attribute)
{
    if (attribute != ATTRIBUTE_CURSOR_TYPE)
        throw_argument_value_error(mysqli_position(1), "must be MYSQLI_STMT_ATTR_CURSOR_TYPE");
    return attribute == ATTRIBUTE_CURSOR_TYPE;
}

Value php_mysqli_stmt_attr_get(Object *self, int64_t attribute)
{
    return value_int(statement_of(self) && check_attribute(attribute) && state_of(self)->core.uses_cursor);
}

Value php_mysqli_stmt_attr_set(Object *self, int64_t attribute, int64_t value)
{
    if (!statement_of(self) || !check_attribute(attribute))
        return value_thrown();
    if (value != CURSOR_TYPE_NO_CURSOR && value != CURSOR_TYPE_READ_ONLY)
        return throw_argument_value_error(mysqli_position(2),
                                          "must be one of the MYSQLI_CURSOR_TYPE_* constants "
                                          "for attribute MYSQLI_STMT_ATTR_CURSOR_TYPE");
    state_of(self)->core.uses_cursor = value;
    return value_bool(true);
}

Value php_mysqli_stmt_affected_rows(Object *self)
{
    return statement_of(self) ? value_int(state_of(self)->core.affected_rows) : value_thrown();
}

Value php_mysqli_stmt_insert_id(Object *self)
{
    return statement_of(self) ? mysqlnd_unsigned_value(state_of(self)->core.insert_id) : value_thrown();
}

Value php_mysqli_stmt_num_rows(Object *self)
{
    const MysqlRows *rows = statement_of(self) ? state_of(self)->core.rows : NULL;
    return mysqlnd_unsigned_value(rows ? rows->count : 0);
}

Value php_mysqli_stmt_param_count(Object *self)
{
    return statement_of(self) ? value_int(state_of(self)->core.handle->param_count) : value_thrown();
}

Value php_mysqli_stmt_field_count(Object *self)
{
    return statement_of(self) ? value_int(state_of(self)->core.handle->field_count) : value_thrown();
}

static const MysqlError *error_of(Object *self)
{
    return statement_at(self, STAGE_INITIALIZED) ? &state_of(self)->core.error : NULL;
}

Value php_mysqli_stmt_errno(Object *self)
{
    return error_of(self) ? value_int(error_of(self)->code) : value_thrown();
}

Value php_mysqli_stmt_error(Object *self)
{
    return error_of(self) ? value_from_chars(error_of(self)->message) : value_thrown();
}

Value php_mysqli_stmt_error_list(Object *self)
{
    return error_of(self) ? mysqli_error_list(error_of(self)) : value_thrown();
}

Value php_mysqli_stmt_sqlstate(Object *self)
{
    return error_of(self) ? value_from_chars(error_of(self)->state) : value_thrown();
}

static Value id(Object *self)
{
    return statement_of(self) ? value_int((int64_t)state_of(self)->core.handle->stmt_id) : value_thrown();
}

static const ComputedProperty properties[] = {{"affected_rows", php_mysqli_stmt_affected_rows, STAGE_READY},
                                              {"insert_id", php_mysqli_stmt_insert_id, STAGE_READY},
                                              {"num_rows", php_mysqli_stmt_num_rows, STAGE_READY},
                                              {"param_count", php_mysqli_stmt_param_count, STAGE_READY},
                                              {"field_count", php_mysqli_stmt_field_count, STAGE_READY},
                                              {"errno", php_mysqli_stmt_errno, STAGE_INITIALIZED},
                                              {"error", php_mysqli_stmt_error, STAGE_INITIALIZED},
                                              {"error_list", php_mysqli_stmt_error_list, STAGE_INITIALIZED},
                                              {"sqlstate", php_mysqli_stmt_sqlstate, STAGE_INITIALIZED},
                                              {"id", id, STAGE_READY},
                                              {0}};

MYSQLI_PROPERTY_HOOKS(Statement, properties)

const NativeClass native_mysqli_stmt = {.size = sizeof(Statement),
                                        .free = free_statement,
                                        .holds_external_memory = true,
                                        .children = visit_statement,
                                        MYSQLI_PROPERTY_FIELDS};
