/* Parameters and columns that are bound to a statement. */
#include "ext/pdo/pdo.h"
#include "ext/standard/stream/stream.h"
#include "vm/request/output.h"
#include "vm/value/ref.h"

#include <inttypes.h>

/* Takes the value. */
static Value binding_new(Value value, int64_t type)
{
    return value_array(array_new_list((Value[]){value, value_int(type)}, 2));
}

static bool check_key(Value key)
{
    if (key.type == TYPE_INT ? key.integer < 1 : !key.string->length)
        throw_argument_value_error(1, key.type == TYPE_INT ? "must be greater than or equal to 1"
                                                           : "must not be empty");
    return !exception_pending();
}

static ArrayKey key_of(Value key)
{
    return key.type == TYPE_INT ? key_of_int(key.integer) : key_of_name(key.string);
}

/* Counted from 0; or -1. */
static int64_t slot_of(const Statement *statement, const String *name)
{
    array_each(entry, statement->slots) {
        if (entry.slot->type == TYPE_STRING && string_equal(entry.slot->string, name))
            return entry_key(entry).integer;
    }
    return -1;
}

/* Brings a value, or the variable behind a REF, to its declared type, where PHP does. */
static bool settle(Value *place, int64_t declared)
{
    ParamType type = (ParamType)(declared & PARAM_TYPE_BITS);
    Value value = value_deref(*place), settled;
    if (type == PARAM_STR && value.type != TYPE_NULL && value.type != TYPE_STRING) {
        settled = value_cast(value_retain(value), TYPE_STRING);
        value_release(value);
    } else if (type == PARAM_INT && value.type == TYPE_BOOL) {
        settled = value_int(value.integer);
    } else if (type == PARAM_BOOL && value.type == TYPE_INT) {
        settled = value_bool(value.integer);
    } else {
        return true;
    }
    if (value_is_thrown(settled))
        return false;
    if (place->type == TYPE_REF && !place->ref->constraints) /* a typed property keeps its type */
        place_replace(&place->ref->value, settled);
    else if (place->type == TYPE_REF)
        value_release(settled);
    else
        place_replace(place, settled);
    return !exception_pending();
}

/* Takes the value. A name may come without its colon. */
static bool add_parameter(Statement *statement, Value key, Value value, int64_t type)
{
    bool lacks_colon = key.type == TYPE_STRING && key.string->data[0] != ':';
    key = lacks_colon ? value_string(string_concat(LITERAL(":"), key.string)) : value_retain(key);
    bool is_added = settle(&value, type);
    if (is_added)
        array_set(&statement->parameters, key_of(key), binding_new(value, type));
    else
        value_release(value);
    value_release(key);
    return is_added;
}

static Value bind(Object *self, Value key, Value value, int64_t type)
{
    Statement *statement = pdo_statement_of(self);
    return value_bool(statement && check_key(key) &&
                      add_parameter(statement, key, value_retain(value), type));
}

Value php_PDOStatement_bindValue(Object *self, Value param, Value value, int64_t type)
{
    return bind(self, param, value, type);
}

Value php_PDOStatement_bindParam(Object *self, Value param, Value *var, int64_t type, int64_t maxLength,
                                 Value driverOptions)
{
    return bind(self, param, value_ref(place_box(var)), type);
}

Value php_PDOStatement_bindColumn(Object *self, Value column, Value *var, int64_t type, int64_t maxLength,
                                  Value driverOptions)
{
    Statement *statement = pdo_statement_of(self);
    if (!statement || !check_key(column))
        return value_thrown();
    if (column.type == TYPE_STRING && statement->was_executed &&
        pdo_column_of_name(statement, column.string) < 0) {
        String *detail =
            string_printf("Did not find column name '%s' in the defined columns; it will not be bound",
                          column.string->data);
        pdo_misuse(&statement->error, "HY000", detail->data);
        string_release(detail);
        return value_bool(pdo_statement_report(statement));
    }
    array_set(&statement->bound_columns, key_of(column),
              binding_new(value_retain(value_ref(place_box(var))), type));
    return value_bool(true);
}

Value php_PDOStatement_execute(Object *self, Array *params)
{
    Statement *statement = pdo_statement_of(self);
    if (statement && params) {
        Array *old = statement->parameters;
        statement->parameters = array_new_hash(array_count(params));
        array_release(old);
        array_each(entry, params) {
            ArrayKey key = entry_key(entry);
            Value position =
                key.string ? value_string(key.string) : value_int(MIN(key.integer, INT32_MAX) + 1);
            if (!add_parameter(statement, position, value_retain(entry_value(entry)), PARAM_STR))
                return value_thrown();
        }
    }
    return value_bool(statement && (pdo_statement_execute(statement) || pdo_statement_report(statement)));
}

/* Gathering */

static Value read_stream(Statement *statement, Resource *resource, int64_t *type)
{
    const PdoDriver *driver = statement->session->driver;
    Value id = driver->id_of_large_object ? driver->id_of_large_object(resource) : value_undef();
    if (id.type != TYPE_UNDEF) {
        *type = PARAM_INT;
        return id;
    }
    Stream *stream = resource_fetch(resource, &stream_kind);
    String *bytes = stream ? stream_read_all(stream, SIZE_MAX) : NULL;
    return bytes ? value_string(bytes) : value_thrown();
}

/* A binding whose value is plain; THROWN on failure. */
static Value make_plain(Statement *statement, Value binding)
{
    Parameter given = parameter_of(binding);
    if (given.type == PARAM_NULL)
        return binding_new(value_null(), given.flags);
    if (given.value.type == TYPE_STRING || !value_is_counted(given.value))
        return value_retain(binding);
    if (given.value.type == TYPE_REF && given.type == PARAM_STR && !settle(&given.value, given.flags))
        return value_thrown();
    Value value = value_copy_deref(given.value), plain;
    if (value.type == TYPE_RESOURCE && given.type == PARAM_LOB)
        plain = read_stream(statement, value.resource, &given.flags);
    else if (value.type == TYPE_NULL || (given.type != PARAM_STR && value.type != TYPE_ARRAY &&
                                         value.type != TYPE_OBJECT && value.type != TYPE_RESOURCE))
        plain = value_retain(value);
    else
        plain = value_cast(value, given.type == PARAM_INT    ? TYPE_INT
                                  : given.type == PARAM_BOOL ? TYPE_BOOL
                                                             : TYPE_STRING);
    value_release(value);
    return value_is_thrown(plain) ? plain : binding_new(plain, given.flags);
}

/* PHP words it by the kinds of placeholder and of parameter. */
static bool check_all_used(Statement *statement, const Array *parameters, const Array *used)
{
    array_each(entry, parameters) {
        ArrayKey key = entry_key(entry);
        if (array_find(used, key))
            continue;
        if (!statement->has_numbered_slots)
            return pdo_misuse(&statement->error, "HY093", key.string ? "parameter was not defined" : NULL);
        return pdo_misuse(&statement->error, "HY093",
                          key.string ? key.string->data : "parameter was not defined");
    }
    return true;
}

/* A list in the order of the slots, as far as they are bound; NULL if a parameter has no slot. */
static Array *arrange(Statement *statement, const Array *parameters)
{
    Array *list = array_new(array_count(statement->slots)), *used = array_empty();
    bool has_gap = false;
    array_each(slot, statement->slots) {
        ArrayKey key = key_of(*slot.slot);
        key = array_find(parameters, key) ? key : key_of_int(entry_key(slot).integer + 1);
        const Value *binding = array_find(parameters, key);
        has_gap |= !binding;
        if (binding)
            array_set(&used, key, value_null());
        if (!has_gap)
            array_push_reserved(list, value_retain(*binding));
    }
    bool is_whole = check_all_used(statement, parameters, used);
    array_release(used);
    if (is_whole)
        return list;
    array_release(list);
    return NULL;
}

Array *pdo_gather_parameters(Statement *statement)
{
    Array *bound = array_retain(statement->parameters), *plain = array_retain(bound);
    array_each(entry, bound) {
        Value binding = exception_pending() ? value_thrown() : make_plain(statement, *entry.slot);
        if (value_is_thrown(binding) || binding.array == entry.slot->array)
            value_release(binding);
        else
            array_set(&plain, entry_key(entry), binding);
    }
    array_release(bound);
    if (!statement->slots && !exception_pending())
        return plain;
    Array *list = exception_pending() ? NULL : arrange(statement, plain);
    array_release(plain);
    return list;
}

/* Dumping */

static int64_t position_of(const Statement *statement, ArrayKey key)
{
    const PdoDriver *driver = statement->session->driver;
    if (!key.string)
        return key.integer - 1;
    if (statement->slots)
        return slot_of(statement, key.string);
    return statement->was_executed && driver->position_of ? driver->position_of(statement, key.string) : -1;
}

static void dump_parameter(StringBuilder *out, const Statement *statement, ArrayKey key, Parameter parameter)
{
    const Value *slot =
        !key.string && statement->slots ? array_find_int(statement->slots, key.integer - 1) : NULL;
    const String *name = key.string                          ? key.string
                         : slot && slot->type == TYPE_STRING ? slot->string
                                                             : string_empty();
    if (key.string)
        builder_printf(out, "Key: Name: [%d] %.*s\n", (int)name->length, STRING_ARGS(name));
    else
        builder_printf(out, "Key: Position #%" PRId64 ":\n", key.integer - 1);
    builder_printf(out, "paramno=%" PRId64 "\nname=[%d] \"%.*s\"\nis_param=1\nparam_type=%d\n",
                   position_of(statement, key), (int)name->length, STRING_ARGS(name), (int)parameter.flags);
}

static void dump_query(StringBuilder *out, const char *label, const String *query)
{
    builder_printf(out, "%s: [%d] ", label, (int)query->length);
    builder_append_string(out, query);
    builder_append_char(out, '\n');
}

Value php_PDOStatement_debugDumpParams(Object *self)
{
    const Statement *statement = pdo_statement_of(self);
    if (!statement)
        return value_thrown();
    StringBuilder out = {0};
    dump_query(&out, "SQL", statement->query);
    if (statement->sent_query && !string_equal(statement->sent_query, statement->query))
        dump_query(&out, "Sent SQL", statement->sent_query);
    builder_printf(&out, "Params:  %u\n", array_count(statement->parameters));
    array_each(entry, statement->parameters)
        dump_parameter(&out, statement, entry_key(entry), parameter_of(*entry.slot));
    output_write(builder_span(&out));
    builder_discard(&out);
    return value_null();
}
