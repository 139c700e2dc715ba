/* The fetch modes: from a row to the value that the script gets. */
#include "ext/pdo/pdo.h"
#include "vm/object/callable.h"
#include "vm/object/iterator.h"
#include "vm/object/property.h"

/* Choosing */

bool check_fetch_mode(int64_t mode, uint32_t position, bool is_for_all)
{
    int64_t style = mode & FETCH_STYLE_BITS,
            flags = FETCH_GROUP | FETCH_UNIQUE | FETCH_CLASSTYPE | FETCH_PROPS_LATE;
    if (mode & ~(FETCH_STYLE_BITS | flags) || style > FETCH_KEY_PAIR)
        throw_argument_value_error(position, "must be a bitmask of PDO::FETCH_* constants");
    else if (style > FETCH_DEFAULT && style < FETCH_ASSOC)
        throw_argument_value_error(position, "PDO::FETCH_LAZY is not supported");
    else if (style == FETCH_FUNC && !is_for_all)
        throw_argument_value_error(position,
                                   "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()");
    else if (style == FETCH_INTO && is_for_all)
        throw_argument_value_error(position, "PDO::FETCH_INTO cannot be used with PDOStatement::fetchAll()");
    return !exception_pending();
}

static bool check_count(VarArgs arguments, uint32_t position, uint32_t least, uint32_t most)
{
    if (arguments.count >= least && arguments.count <= most)
        return true;
    uint32_t expected = position + (arguments.count < least ? least : most);
    throw_argument_count_error("%s() expects %s %u argument%s for the fetch mode provided, %u given",
                               running_function_name(),
                               least == most             ? "exactly"
                               : arguments.count < least ? "at least"
                                                         : "at most",
                               expected, expected == 1 ? "" : "s", position + arguments.count);
    return false;
}

static bool check_type(Value value, ValueType type, uint32_t position)
{
    if (value.type != type)
        throw_argument_type_error(position, "must be of type %s, %s given", type_name(type),
                                  value_name(value));
    return value.type == type;
}

static void choose_class(Fetching *fetching, VarArgs arguments, uint32_t position)
{
    if (!arguments.count || !check_type(arguments.values[0], TYPE_STRING, position + 1))
        return;
    fetching->cls = class_lookup_string(arguments.values[0].string, LOOKUP_AUTOLOAD);
    if (!fetching->cls)
        throw_argument_type_error(position + 1, "must be a valid class");
    else if (arguments.count > 1 && arguments.values[1].type != TYPE_NULL &&
             check_type(arguments.values[1], TYPE_ARRAY, position + 2))
        fetching->argument = arguments.values[1];
}

/* What it stores is borrowed from the arguments. */
static bool choose(Fetching *fetching, int64_t mode, VarArgs arguments, uint32_t position, bool is_for_all)
{
    *fetching = (Fetching){mode};
    if (!check_fetch_mode(mode, position, is_for_all))
        return false;
    Value first = arguments.count ? arguments.values[0] : value_undef();
    switch (mode & FETCH_STYLE_BITS) {
    case FETCH_COLUMN:
        if (check_count(arguments, position, !is_for_all, 1) && arguments.count &&
            check_type(first, TYPE_INT, position + 1) && first.integer < 0)
            throw_argument_value_error(position + 1, "must be greater than or equal to 0");
        fetching->column = arguments.count ? first.integer : (mode & (FETCH_GROUP | FETCH_UNIQUE)) != 0;
        break;
    case FETCH_CLASS:
        if (check_count(arguments, position, !is_for_all && !(mode & FETCH_CLASSTYPE), 2))
            choose_class(fetching, arguments, position);
        if (is_for_all && !fetching->cls)
            fetching->cls = class_lookup_string(LITERAL("stdClass"), LOOKUP_LOADED);
        break;
    case FETCH_INTO:
        if (check_count(arguments, position, 1, 1) && check_type(first, TYPE_OBJECT, position + 1))
            fetching->argument = first;
        break;
    case FETCH_FUNC:
        if (check_count(arguments, position, 1, 1) && !value_is_callable(first))
            throw_argument_type_error(position + 1, "must be a valid callback");
        fetching->argument = first;
        break;
    default: check_count(arguments, position, 0, 0);
    }
    return !exception_pending();
}

bool statement_set_fetch_mode(Statement *statement, int64_t mode, VarArgs arguments, uint32_t position)
{
    Fetching chosen, old;
    if (!choose(&chosen, mode ? mode : database_state(statement->database)->fetch_mode, arguments, position,
                false))
        return false;
    old = statement->fetching;
    statement->fetching = chosen;
    value_retain(chosen.argument);
    value_release(old.argument);
    return true;
}

Value php_PDOStatement_setFetchMode(Object *self, int64_t mode, VarArgs args)
{
    Statement *statement = statement_of(self);
    return value_bool(statement && statement_set_fetch_mode(statement, mode, args, 1));
}

/* Shaping */

/* The columns that are yet to be used. */
typedef struct Row {
    const Value *names, *values;
    uint32_t count;
} Row;

static Row without_first(Row row)
{
    return (Row){row.names + 1, row.values + 1, row.count - 1};
}

static Array *by_name(Row row, bool by_position_too)
{
    Array *result = array_new_hash((size_t)row.count << by_position_too);
    for (uint32_t i = 0; i < row.count; i++) {
        array_set_string(&result, row.names[i].string, value_retain(row.values[i]));
        if (by_position_too && !array_find_int(result, i))
            array_set_int(&result, i, value_retain(row.values[i]));
    }
    return result;
}

static Array *by_position(Row row)
{
    Array *result = array_new(row.count);
    for (uint32_t i = 0; i < row.count; i++)
        array_push_reserved(result, value_retain(row.values[i]));
    return result;
}

/* Columns that share a name are gathered in a list. */
static Array *by_shared_name(Row row)
{
    Array *result = array_empty();
    for (uint32_t i = 0; i < row.count; i++) {
        Value *earlier = array_find_string(result, row.names[i].string), value = value_retain(row.values[i]);
        if (!earlier)
            array_set_string(&result, row.names[i].string, value);
        else if (earlier->type == TYPE_ARRAY)
            array_append(&earlier->array, value);
        else
            *earlier = value_array(array_new_list((Value[]){*earlier, value}, 2));
    }
    return result;
}

static Value as_plain_object(Row row)
{
    Array *properties = array_new_hash(row.count);
    for (uint32_t i = 0; i < row.count; i++)
        array_set_name(&properties, row.names[i].string, value_retain(row.values[i]));
    return value_object(object_from_array(properties));
}

static void fill_object(Object *object, Row row, const Class *scope)
{
    for (uint32_t i = 0; i < row.count && !exception_pending(); i++)
        value_release(property_set(object, row.names[i].string, accessor_in(scope), row.values[i]));
}

static void construct(Object *object, Value arguments)
{
    Callable constructor = {object_class(object)->special[METHOD_CONSTRUCT], context_of_object(object)};
    if (constructor.func && !exception_pending())
        value_release(callable_call_array(&constructor,
                                          arguments.type == TYPE_ARRAY ? arguments.array : array_empty()));
}

static Value as_instance(Row row, const Fetching *fetching)
{
    Class *cls = fetching->cls;
    if (fetching->mode & FETCH_CLASSTYPE && row.count) {
        cls = row.values[0].type == TYPE_STRING ? class_lookup_string(row.values[0].string, LOOKUP_AUTOLOAD)
                                                : NULL;
        row = without_first(row);
    }
    if (!cls)
        return as_plain_object(row);
    Object *object = object_new(cls);
    if (!object)
        return value_thrown();
    if (fetching->mode & FETCH_PROPS_LATE)
        construct(object, fetching->argument);
    fill_object(object, row, cls);
    if (!(fetching->mode & FETCH_PROPS_LATE))
        construct(object, fetching->argument);
    return value_object(object);
}

static Value through_function(Row row, Value function)
{
    Callable callable;
    if (!callable_resolve(&callable, function, NULL))
        return throw_argument_type_error(2, "must be a valid callback");
    Value result = callable_call_borrowed(&callable, row.values, row.count);
    callable_release(&callable);
    return result;
}

/* With `key`, the first column goes there, and the others make the value. */
static Value shape(Row row, const Fetching *fetching, Value *key)
{
    Row whole = row;
    if (key) {
        *key = value_retain(row.values[0]);
        row = without_first(row);
    }
    switch (fetching->mode & FETCH_STYLE_BITS) {
    case FETCH_ASSOC: return value_array(by_name(row, false));
    case FETCH_NUM: return value_array(by_position(row));
    case FETCH_NAMED: return value_array(by_shared_name(row));
    case FETCH_OBJ: return as_plain_object(row);
    case FETCH_BOUND: return value_bool(true);
    case FETCH_CLASS: return as_instance(row, fetching);
    case FETCH_FUNC: return through_function(row, fetching->argument);
    case FETCH_KEY_PAIR: return value_retain(whole.values[whole.count - 1]);
    case FETCH_INTO:
        fill_object(fetching->argument.object, row, NULL);
        return value_retain(fetching->argument);
    case FETCH_COLUMN:
        if (fetching->column < 0)
            return throw_value_error("Column index must be greater than or equal to 0");
        return fetching->column < whole.count ? value_retain(whole.values[fetching->column])
                                              : throw_value_error("Invalid column index");
    default: return value_array(by_name(row, true));
    }
}

static const char *find_misuse(const Fetching *fetching, uint32_t column_count)
{
    FetchStyle style = (FetchStyle)(fetching->mode & FETCH_STYLE_BITS);
    if (style == FETCH_KEY_PAIR && column_count != 2)
        return "PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.";
    if (style == FETCH_CLASS && !fetching->cls && !(fetching->mode & FETCH_CLASSTYPE))
        return "No fetch class specified";
    if (style == FETCH_INTO && fetching->argument.type != TYPE_OBJECT)
        return "No fetch-into object specified.";
    return NULL;
}

/* UNDEF at the end, or after an error. The code that this runs may execute the statement anew. */
static Value fetch_next(Statement *statement, Fetching fetching, Value *key)
{
    Array *names = array_retain(statement->column_names);
    value_retain(fetching.argument);
    Array *values = statement_next_row(statement);
    const char *misuse = values ? find_misuse(&fetching, array_count(values)) : NULL;
    Value result = value_undef();
    if (misuse)
        report_misuse(database_state(statement->database), &statement->error, "HY000", misuse);
    else if (values && array_count(values) && !exception_pending())
        result = shape((Row){array_list_values(names), array_list_values(values), array_count(values)},
                       &fetching, key);
    if (exception_pending())
        place_replace(&result, value_undef());
    array_release_nullable(values);
    array_release(names);
    value_release(fetching.argument);
    return result;
}

/* Takes the value. */
static void collect(Array **all, int64_t mode, Value key, Value value)
{
    if (key.type == TYPE_UNDEF) {
        array_append(all, value);
        return;
    }
    String *name = value_to_string(key);
    Value *slot = array_slot_string(all, name ? name : string_empty());
    string_release_nullable(name);
    if (mode & FETCH_UNIQUE || !(mode & FETCH_GROUP)) {
        place_replace(slot, value);
        return;
    }
    if (slot->type != TYPE_ARRAY)
        *slot = value_array(array_empty());
    array_append(&slot->array, value);
}

static bool is_pair(int64_t mode)
{
    return (mode & FETCH_STYLE_BITS) == FETCH_KEY_PAIR;
}

/* False at the end. */
static bool fetch_into(Array **all, Statement *statement, Fetching fetching)
{
    Value key = value_undef();
    bool is_keyed = is_pair(fetching.mode) || fetching.mode & (FETCH_GROUP | FETCH_UNIQUE);
    Value value = fetch_next(statement, fetching, is_keyed ? &key : NULL);
    if (value.type != TYPE_UNDEF)
        collect(all, fetching.mode, key, value);
    value_release(key);
    return value.type != TYPE_UNDEF;
}

static Value fetch_one(Statement *statement, Fetching fetching)
{
    if (!is_pair(fetching.mode))
        return fetch_next(statement, fetching, NULL);
    Array *pair = array_empty();
    return fetch_into(&pair, statement, fetching) ? value_array(pair) : value_undef();
}

/* The methods */

static Value fetch_or_false(Object *self, Fetching fetching)
{
    Statement *statement = statement_of(self);
    if (!statement)
        return value_thrown();
    error_clear(&statement->error);
    Value value = fetch_one(statement, fetching);
    return value.type == TYPE_UNDEF ? value_bool(false) : value;
}

Value php_PDOStatement_fetch(Object *self, int64_t mode, int64_t cursorOrientation, int64_t cursorOffset)
{
    Fetching fetching = NATIVE_STATE(Statement, self)->fetching;
    if (mode & FETCH_STYLE_BITS)
        fetching.mode = mode;
    return check_fetch_mode(mode, 1, false) ? fetch_or_false(self, fetching) : value_thrown();
}

Value php_PDOStatement_fetchColumn(Object *self, int64_t column)
{
    return fetch_or_false(self, (Fetching){FETCH_COLUMN, column});
}

Value php_PDOStatement_fetchObject(Object *self, String *name, Array *constructorArgs)
{
    Class *cls = class_lookup_string(name ? name : LITERAL("stdClass"), LOOKUP_AUTOLOAD);
    if (!cls)
        return throw_argument_type_error(1, "must be a valid class name, %s given", name->data);
    return fetch_or_false(self, (Fetching){FETCH_CLASS, 0, cls, value_array(constructorArgs)});
}

Value php_PDOStatement_fetchAll(Object *self, int64_t mode, VarArgs args)
{
    Statement *statement = statement_of(self);
    Fetching fetching;
    if (!statement || !choose(&fetching, mode, args, 1, true))
        return value_thrown();
    if (!(mode & FETCH_STYLE_BITS)) {
        fetching = statement->fetching;
        fetching.mode |= mode;
    }
    error_clear(&statement->error);
    value_retain(fetching.argument);
    Array *all = array_empty();
    while (fetch_into(&all, statement, fetching) && request_poll())
        continue;
    value_release(fetching.argument);
    return value_array(all);
}

/* Iterating: the iterator holds the current row, and cannot go back. */

static void advance(Iterator *iterator)
{
    Statement *statement = NATIVE_STATE(Statement, iterator->subject);
    place_replace(&iterator->held, fetch_one(statement, statement->fetching));
}

static void stay(Iterator *iterator)
{
}

static bool has_row(Iterator *iterator)
{
    return iterator->held.type != TYPE_UNDEF;
}

static Value current_row(Iterator *iterator)
{
    return has_row(iterator) ? value_retain(iterator->held) : value_null();
}

bool statement_iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {stay, has_row, current_row, NULL, advance};
    iterator->ops = &ops;
    if (by_ref)
        throw_plain_error("An iterator cannot be used with foreach by reference");
    else if (statement_of(object))
        place_replace(&iterator->held, fetch_one(statement_of(object), statement_of(object)->fetching));
    return !exception_pending();
}

Value php_PDOStatement_getIterator(Object *self)
{
    return iterator_expose(self);
}
