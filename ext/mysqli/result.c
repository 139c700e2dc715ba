/* The class mysqli_result. */
#include "ext/database/row.h"
#include "ext/mysqli/mysqli.h"
#include "vm/object/iterator.h"
#include "vm/value/ref.h"

enum { FETCH_ASSOC = 1, FETCH_NUM, FETCH_BOTH };

typedef struct Result {
    Stage stage;
    MysqlRows *rows;
    MysqlLink *link; /* of one that is not buffered, for its errors */
    Array *last_row; /* or NULL */
    uint32_t current_field;
    bool has_ended;
} Result;

static Result *state_of(Object *object)
{
    return NATIVE_STATE(Result, object);
}

/* NULL after throwing. */
static Result *result_of(Object *self)
{
    return mysqli_check_stage(self, state_of(self)->stage, STAGE_READY) ? state_of(self) : NULL;
}

static void free_result(Object *object)
{
    Result old = *state_of(object);
    *state_of(object) = (Result){0};
    mysqlnd_rows_free(old.rows);
    array_release_nullable(old.last_row);
    if (old.link)
        mysqlnd_link_release(old.link);
}

static void fill(Object *object, MysqlRows *rows, MysqlLink *link)
{
    *state_of(object) = (Result){STAGE_READY, rows, link};
    if (link)
        link->count++;
}

Value mysqli_result_new(MysqlRows *rows, MysqlLink *link)
{
    Object *object = object_new(class_mysqli_result());
    fill(object, rows, link);
    return value_object(object);
}

Value mysqli_take_result(MysqlLink *link, bool is_buffered, bool otherwise)
{
    MysqlRows *rows = mysqlnd_rows_of_query(link);
    if (!rows)
        return value_bool(otherwise);
    /* The object comes first, so that it lets go of the connection even if the rows exhaust the memory. */
    Value result = mysqli_result_new(rows, is_buffered ? NULL : link);
    if (!is_buffered || mysqlnd_rows_buffer(rows))
        return result;
    value_release(result);
    return mysqli_outcome(&link->error, false);
}

Value php_mysqli_result___construct(Object *self, Object *mysql, int64_t result_mode)
{
    if (state_of(self)->rows)
        return throw_plain_error("Cannot call constructor twice");
    if (result_mode != STORE_RESULT && result_mode != USE_RESULT)
        return throw_argument_value_error(2, "must be either MYSQLI_STORE_RESULT or MYSQLI_USE_RESULT");
    MysqlLink *link = mysqli_link_of(mysql);
    MysqlRows *rows = link ? mysqlnd_rows_of_query(link) : NULL;
    if (rows)
        fill(self, rows, result_mode == USE_RESULT ? link : NULL);
    if (rows && result_mode == STORE_RESULT)
        mysqli_outcome(&link->error, mysqlnd_rows_buffer(rows));
    return value_null();
}

Value php_mysqli_result_close(Object *self)
{
    if (result_of(self))
        free_result(self);
    return value_null();
}

/* Rows */

/* Borrowed, until the next; NULL at the end or after an error. */
static Array *next_row(Object *self)
{
    Result *result = result_of(self);
    if (!result)
        return NULL;
    bool was_arriving = mysqlnd_rows_are_arriving(result->rows);
    if (result->rows->was_cut_short)
        mysqlnd_fail_out_of_sync(&result->link->error);
    else if (was_arriving)
        mysqlnd_error_clear(&result->link->error);
    array_release_nullable(result->last_row);
    Array *row = result->last_row = mysqlnd_rows_next(result->rows);
    result->has_ended = !row;
    if (!row && (was_arriving || result->rows->was_cut_short))
        mysqli_outcome(&result->link->error, false);
    return row;
}

static Value fetch(Object *self, RowKeys keys)
{
    Array *row = next_row(self);
    if (!row)
        return value_null();
    return value_array(keys == ROW_POSITIONS ? array_retain(row)
                                             : row_to_array(row_of(state_of(self)->rows->names, row), keys));
}

static bool read_mode(int64_t mode, RowKeys *keys)
{
    *keys = mode == FETCH_ASSOC ? ROW_NAMES : mode == FETCH_NUM ? ROW_POSITIONS : ROW_POSITIONS_THEN_NAMES;
    if (mode < FETCH_ASSOC || mode > FETCH_BOTH)
        throw_argument_value_error(mysqli_position(1),
                                   "must be one of MYSQLI_NUM, MYSQLI_ASSOC, or MYSQLI_BOTH");
    return !exception_pending();
}

Value php_mysqli_result_fetch_row(Object *self)
{
    return fetch(self, ROW_POSITIONS);
}

Value php_mysqli_result_fetch_assoc(Object *self)
{
    return fetch(self, ROW_NAMES);
}

Value php_mysqli_result_fetch_array(Object *self, int64_t mode)
{
    RowKeys keys;
    return read_mode(mode, &keys) ? fetch(self, keys) : value_thrown();
}

Value php_mysqli_result_fetch_all(Object *self, int64_t mode)
{
    RowKeys keys;
    if (!read_mode(mode, &keys))
        return value_thrown();
    Array *all = array_empty();
    for (Value row; request_poll() && (row = fetch(self, keys)).type == TYPE_ARRAY;)
        array_append(&all, row);
    return value_array(all);
}

Value php_mysqli_result_fetch_column(Object *self, int64_t column)
{
    if (!result_of(self))
        return value_thrown();
    if (column < 0)
        return throw_negative_argument(mysqli_position(1));
    if (column >= state_of(self)->rows->field_count)
        return throw_argument_value_error(mysqli_position(1),
                                          "must be less than the number of fields for this result set");
    const Array *row = next_row(self);
    return row ? value_retain(*array_find_int(row, column)) : value_bool(false);
}

static Value fetch_instance(Object *self, Class *cls, Array *arguments)
{
    if (cls->flags & CLASS_NOT_INSTANTIABLE)
        return throw_plain_error("Class %s cannot be instantiated", cls->name->data);
    if (array_count(arguments) && !cls->special[METHOD_CONSTRUCT])
        return throw_argument_value_error(
            mysqli_position(2), "must be empty when the specified class (%s) does not have a constructor",
            cls->name->data);
    Array *row = next_row(self);
    if (!row)
        return value_null();
    Array *names = array_retain(state_of(self)->rows->names); /* a setter may free the result */
    array_retain(row);
    Object *object = object_new(cls);
    if (object) {
        row_fill_object(row_of(names, row), object, cls);
        row_construct_object(object, arguments);
    }
    array_release(names);
    array_release(row);
    return object ? value_object(object) : value_thrown();
}

Value php_mysqli_result_fetch_object(Object *self, String *name, Array *constructor_args)
{
    if (string_is(name, "stdClass") && !array_count(constructor_args)) {
        const Array *row = next_row(self);
        return row ? value_object(row_to_plain_object(row_of(state_of(self)->rows->names, row)))
                   : value_null();
    }
    Class *cls = class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (!cls && !exception_pending())
        throw_argument_type_error(mysqli_position(1), "must be a valid class name, %s given", name->data);
    return cls ? fetch_instance(self, cls, constructor_args) : value_thrown();
}

Value php_mysqli_result_data_seek(Object *self, int64_t offset)
{
    if (offset < 0)
        return throw_negative_argument(mysqli_position(1));
    const Result *result = result_of(self);
    if (result && !result->rows->is_buffered)
        return throw_plain_error("%s() cannot be used in MYSQLI_USE_RESULT mode", running_function_name());
    return value_bool(result && (uint64_t)offset < result->rows->count &&
                      mysqlnd_rows_seek(result->rows, (uint64_t)offset));
}

Value php_mysqli_num_rows(Object *self)
{
    const Result *result = result_of(self);
    if (result && mysqlnd_rows_are_arriving(result->rows))
        return throw_plain_error("mysqli_num_rows() cannot be used in MYSQLI_USE_RESULT mode");
    return result ? mysqlnd_unsigned_value(result->rows->count) : value_thrown();
}

Value php_mysqli_fetch_lengths(Object *self)
{
    const Result *result = result_of(self);
    if (!result || !result->last_row)
        return value_bool(false);
    Array *lengths = array_new(array_count(result->last_row));
    array_each(entry, result->last_row) {
        String *text = value_to_string(entry_value(entry));
        array_push_reserved(lengths, value_int(text->length));
        string_release(text);
    }
    return value_array(lengths);
}

/* Columns */

static Value describe(const MYSQL_FIELD *field)
{
    Array *facts = array_empty();
    array_set_field(&facts, "name", value_from_chars(field->name));
    array_set_field(&facts, "orgname", value_from_chars(field->org_name));
    array_set_field(&facts, "table", value_from_chars(field->table));
    array_set_field(&facts, "orgtable", value_from_chars(field->org_table));
    array_set_field(&facts, "def", value_string(string_empty()));
    array_set_field(&facts, "db", value_from_chars(field->db));
    array_set_field(&facts, "catalog", value_string(LITERAL("def")));
    array_set_field(&facts, "max_length", value_int(0));
    array_set_field(&facts, "length", value_int((int64_t)field->length));
    array_set_field(&facts, "charsetnr", value_int(field->charsetnr));
    array_set_field(&facts, "flags", value_int(field->flags));
    array_set_field(&facts, "type", value_int(field->type));
    array_set_field(&facts, "decimals", value_int(field->decimals));
    return value_object(object_from_array(facts));
}

Value php_mysqli_result_fetch_field(Object *self)
{
    Result *result = result_of(self);
    if (!result || result->current_field == result->rows->field_count)
        return value_bool(false);
    return describe(&result->rows->fields[result->current_field++]);
}

Value php_mysqli_result_fetch_fields(Object *self)
{
    const Result *result = result_of(self);
    Array *all = array_empty();
    for (uint32_t i = 0; result && i < result->rows->field_count; i++)
        array_append(&all, describe(&result->rows->fields[i]));
    return value_array(all);
}

static bool check_field(Object *self, int64_t index)
{
    if (index < 0)
        throw_negative_argument(mysqli_position(1));
    else if (result_of(self) && index >= state_of(self)->rows->field_count)
        throw_argument_value_error(mysqli_position(1),
                                   "must be less than the number of fields for this result set");
    return !exception_pending();
}

Value php_mysqli_result_fetch_field_direct(Object *self, int64_t index)
{
    return check_field(self, index) ? describe(&state_of(self)->rows->fields[index]) : value_thrown();
}

Value php_mysqli_result_field_seek(Object *self, int64_t index)
{
    if (check_field(self, index))
        state_of(self)->current_field = (uint32_t)index;
    return value_bool(true);
}

Value php_mysqli_field_tell(Object *self)
{
    return result_of(self) ? value_int(state_of(self)->current_field) : value_thrown();
}

Value php_mysqli_num_fields(Object *self)
{
    return result_of(self) ? value_int(state_of(self)->rows->field_count) : value_thrown();
}

/* Iterating: the iterator holds the current row. */

static void advance(Iterator *iterator)
{
    place_replace(&iterator->held, fetch(iterator->subject, ROW_NAMES));
}

static void restart(Iterator *iterator)
{
    const Result *result = result_of(iterator->subject);
    if (result && result->rows->is_buffered)
        mysqlnd_rows_seek(result->rows, 0);
    else if (result && result->has_ended)
        builtin_warning("Data fetched with MYSQLI_USE_RESULT can be iterated only once");
    if (!exception_pending())
        advance(iterator);
}

static bool has_row(Iterator *iterator)
{
    return iterator->held.type == TYPE_ARRAY;
}

static Value current_row(Iterator *iterator)
{
    return value_copy_or_null(iterator->held);
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {restart, has_row, current_row, NULL, advance};
    iterator->ops = &ops;
    return iterator_check_by_value(by_ref);
}

Value php_mysqli_result_getIterator(Object *self)
{
    return iterator_expose(self);
}

/* Properties */

static Value lengths(Object *self)
{
    Value list = php_mysqli_fetch_lengths(self);
    return list.type == TYPE_ARRAY ? list : value_null();
}

static Value row_count(Object *self)
{
    const Result *result = result_of(self);
    return result ? mysqlnd_unsigned_value(result->rows->count) : value_thrown();
}

static Value type(Object *self)
{
    return result_of(self) ? value_int(state_of(self)->rows->is_buffered ? STORE_RESULT : USE_RESULT)
                           : value_thrown();
}

static const ComputedProperty properties[] = {{"current_field", php_mysqli_field_tell, STAGE_READY},
                                              {"field_count", php_mysqli_num_fields, STAGE_READY},
                                              {"lengths", lengths, STAGE_READY},
                                              {"num_rows", row_count, STAGE_READY},
                                              {"type", type, STAGE_READY},
                                              {0}};

MYSQLI_PROPERTY_HOOKS(Result, properties)

const NativeClass native_mysqli_result = {.size = sizeof(Result),
                                          .free = free_result,
                                          .holds_external_memory = true,
                                          .iterate = iterate,
                                          MYSQLI_PROPERTY_FIELDS};
