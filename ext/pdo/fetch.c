/* From a row to the value that the script gets. */
#include "ext/database/row.h"
#include "ext/pdo/pdo.h"
#include "vm/object/callable.h"
#include "vm/object/iterator.h"

/* Shaping */

static Row without_first(Row row)
{
    return (Row){row.names + 1, row.values + 1, row.count - 1};
}

/* The positions stay those of the whole row, of which `skipped` columns are gone. */
static Array *by_name_and_position(Row row, uint32_t skipped)
{
    if (!skipped)
        return row_to_array(row, ROW_NAMES_THEN_POSITIONS);
    Array *result = array_empty();
    for (uint32_t i = 0; i < row.count; i++) {
        array_set_string(&result, row.names[i].string, value_retain(row.values[i]));
        if (!array_find_int(result, i + skipped))
            array_set_int(&result, i + skipped, value_retain(row.values[i]));
    }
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

/* FETCH_SERIALIZE gives the first column to Serializable::unserialize, in place of constructing. */
static Value as_unserialized(Statement *statement, Class *cls, Row row)
{
    if (!row.count || !class_is_a(cls, class_lookup_string(LITERAL("Serializable"), LOOKUP_LOADED))) {
        pdo_misuse(&statement->error, "HY000", "cannot unserialize class");
        return value_undef();
    }
    Object *object = object_new(cls);
    if (!object)
        return value_thrown();
    Value data = row.values[0].type == TYPE_STRING ? row.values[0] : value_string(string_empty());
    value_release(object_call_named(object, SPAN("unserialize"), &data, 1));
    row_fill_object(without_first(row), object, cls);
    return value_object(object);
}

static Value as_instance(Statement *statement, Row row, const Fetching *fetching)
{
    Class *cls = fetching->cls;
    if (fetching->mode & FETCH_CLASSTYPE && row.count) {
        cls = row.values[0].type == TYPE_STRING ? class_lookup_string(row.values[0].string, LOOKUP_AUTOLOAD)
                                                : NULL;
        cls = cls ? cls : fetching->cls;
        row = without_first(row);
    }
    if (cls && fetching->mode & FETCH_SERIALIZE)
        return as_unserialized(statement, cls, row);
    Object *object = cls ? object_new(cls) : row_to_plain_object(row);
    if (!object || !cls)
        return object ? value_object(object) : value_thrown();
    Array *arguments = fetching->argument.type == TYPE_ARRAY ? fetching->argument.array : NULL;
    if (fetching->mode & FETCH_PROPS_LATE)
        row_construct_object(object, arguments);
    row_fill_object(row, object, cls);
    if (!(fetching->mode & FETCH_PROPS_LATE))
        row_construct_object(object, arguments);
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

static Value column_at(Row row, int64_t column)
{
    return column < row.count ? value_retain(row.values[column]) : throw_value_error("Invalid column index");
}

/* With FETCH_GROUP, a column that is named is the key, and the first is the value. */
static Value as_column(Row row, const Fetching *fetching, Value *key)
{
    if (!key || fetching->column < 0)
        return column_at(row, fetching->column < 0 ? key != NULL : fetching->column);
    if (fetching->mode & FETCH_UNIQUE)
        return column_at(row, fetching->column);
    place_replace(key, column_at(row, fetching->column));
    return column_at(row, 0);
}

/* With `key`, the first column goes there, and the others make the value. */
static Value shape(Statement *statement, Row whole, const Fetching *fetching, Value *key)
{
    Row row = key ? without_first(whole) : whole;
    if (key)
        *key = value_retain(whole.values[0]);
    switch (style_of(fetching->mode)) {
    case FETCH_ASSOC: return value_array(row_to_array(row, ROW_NAMES));
    case FETCH_NUM: return value_array(row_to_array(row, ROW_POSITIONS));
    case FETCH_NAMED: return value_array(by_shared_name(row));
    case FETCH_OBJ: return value_object(row_to_plain_object(row));
    case FETCH_BOUND: return value_bool(true);
    case FETCH_CLASS: return as_instance(statement, row, fetching);
    case FETCH_FUNC: return through_function(row, fetching->argument);
    case FETCH_KEY_PAIR: return column_at(whole, 1);
    case FETCH_COLUMN: return as_column(whole, fetching, key);
    case FETCH_INTO:
        row_fill_object(row, fetching->argument.object, NULL);
        return value_retain(fetching->argument);
    default: return value_array(by_name_and_position(row, key != NULL));
    }
}

static const char *find_misuse(const Fetching *fetching, uint32_t column_count)
{
    FetchStyle style = style_of(fetching->mode);
    if (style == FETCH_KEY_PAIR && column_count != 2)
        return "PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.";
    if (style == FETCH_CLASS && !fetching->cls && !(fetching->mode & FETCH_CLASSTYPE))
        return "No fetch class specified";
    if (style == FETCH_INTO && fetching->argument.type != TYPE_OBJECT)
        return "No fetch-into object specified.";
    if (style == FETCH_FUNC && fetching->argument.type == TYPE_UNDEF)
        return "No fetch function specified";
    return NULL;
}

/* Fetching */

typedef struct Move {
    Orientation orientation;
    int64_t offset;
} Move;

/* UNDEF at the end, or after an error. The code that this runs may execute the statement anew. */
static Value fetch_next(Statement *statement, Fetching fetching, Move move, Value *key)
{
    Array *names = array_retain(statement->column_names);
    value_retain(fetching.argument);
    Array *values = pdo_statement_next_row(statement, move.orientation, move.offset);
    Row row = values ? row_of(names, values) : (Row){0};
    const char *misuse = values ? find_misuse(&fetching, row.count) : NULL;
    Value result = value_undef();
    if (misuse)
        pdo_misuse(&statement->error, "HY000", misuse);
    else if (values && style_of(fetching.mode) == FETCH_LAZY)
        result = pdo_lazy_row(statement, values);
    else if (values && (row.count || !key) && !exception_pending())
        result = shape(statement, row, &fetching, key);
    if (exception_pending())
        place_replace(&result, value_undef());
    else if (result.type == TYPE_UNDEF)
        pdo_statement_report(statement);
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
    if (mode & FETCH_UNIQUE || style_of(mode) == FETCH_KEY_PAIR) {
        place_replace(slot, value);
        return;
    }
    if (slot->type != TYPE_ARRAY)
        *slot = value_array(array_empty());
    array_append(&slot->array, value);
}

/* False at the end. */
static bool fetch_into(Array **all, Statement *statement, Fetching fetching, Move move)
{
    Value key = value_undef();
    bool is_keyed = style_of(fetching.mode) == FETCH_KEY_PAIR || fetching.mode & (FETCH_GROUP | FETCH_UNIQUE);
    Value value = fetch_next(statement, fetching, move, is_keyed ? &key : NULL);
    if (value.type != TYPE_UNDEF)
        collect(all, fetching.mode, key, value);
    value_release(key);
    return value.type != TYPE_UNDEF;
}

static Value fetch_one(Statement *statement, Fetching fetching, Move move)
{
    pdo_error_clear(&statement->error);
    if (style_of(fetching.mode) != FETCH_KEY_PAIR)
        return fetch_next(statement, fetching, move, NULL);
    Array *pair = array_empty();
    return fetch_into(&pair, statement, fetching, move) ? value_array(pair) : value_undef();
}

/* The methods */

static Value fetch_or_false(Object *self, Fetching fetching, Move move)
{
    Statement *statement = pdo_statement_of(self);
    Value value = statement ? fetch_one(statement, fetching, move) : value_thrown();
    return value.type == TYPE_UNDEF ? value_bool(false) : value;
}

Value php_PDOStatement_fetch(Object *self, int64_t mode, int64_t cursorOrientation, int64_t cursorOffset)
{
    const Statement *statement = pdo_statement_of(self);
    if (!statement)
        return value_thrown();
    mode = pdo_complete_mode(mode, statement->fetching.mode);
    if (!pdo_check_fetch_mode(mode, 1, false))
        return value_thrown();
    Fetching fetching = statement->fetching;
    fetching.mode = mode;
    return fetch_or_false(self, fetching, (Move){(Orientation)cursorOrientation, cursorOffset});
}

Value php_PDOStatement_fetchColumn(Object *self, int64_t column)
{
    if (column < 0)
        return throw_value_error("Column index must be greater than or equal to 0");
    return fetch_or_false(self, (Fetching){FETCH_COLUMN, column}, (Move){TO_NEXT});
}

Value php_PDOStatement_fetchObject(Object *self, String *name, Array *constructorArgs)
{
    Class *cls = class_lookup_string(name ? name : LITERAL("stdClass"), LOOKUP_AUTOLOAD);
    if (!cls)
        return throw_argument_type_error(1, "must be a valid class name, %s given", name->data);
    if (array_count(constructorArgs) && !cls->special[METHOD_CONSTRUCT])
        return throw_argument_value_error(
            2, "must be empty when class provided in argument #1 ($class) does not have a constructor");
    return fetch_or_false(self, (Fetching){FETCH_CLASS, 0, cls, value_array(constructorArgs)},
                          (Move){TO_NEXT});
}

Value php_PDOStatement_fetchAll(Object *self, int64_t mode, VarArgs args)
{
    Statement *statement = pdo_statement_of(self);
    if (!statement)
        return value_thrown();
    Fetching fetching;
    int64_t whole_mode = pdo_complete_mode(mode, statement->fetching.mode);
    if (style_of(mode) || args.count) {
        pdo_choose_fetching(&fetching, whole_mode, args, 1, true);
    } else {
        pdo_check_fetch_mode(whole_mode, 1, true);
        fetching = statement->fetching;
        fetching.mode = whole_mode;
    }
    if (exception_pending())
        return value_thrown();
    pdo_error_clear(&statement->error);
    value_retain(fetching.argument);
    Array *all = array_empty();
    while (fetch_into(&all, statement, fetching, (Move){TO_NEXT}) && request_poll())
        continue;
    value_release(fetching.argument);
    return value_array(all);
}

/* Iterating: the iterator holds the current row, and cannot go back. */

static void advance(Iterator *iterator)
{
    Statement *statement = pdo_statement_of(iterator->subject);
    place_replace(&iterator->held,
                  statement ? fetch_one(statement, statement->fetching, (Move){TO_NEXT}) : value_undef());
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

bool pdo_statement_iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {stay, has_row, current_row, NULL, advance};
    iterator->ops = &ops;
    Statement *statement = pdo_statement_of(object);
    if (statement && iterator_check_by_value(by_ref))
        place_replace(&iterator->held, fetch_one(statement, statement->fetching, (Move){TO_NEXT}));
    return !exception_pending();
}

Value php_PDOStatement_getIterator(Object *self)
{
    return iterator_expose(self);
}
