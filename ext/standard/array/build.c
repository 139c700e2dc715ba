/* Making an array from scalars, or from the elements of another. */
#include "ext/standard/array/common.h"
#include "vm/array/keying.h"
#include "vm/object/callable.h"
#include "vm/object/property.h"

static void push_copies(Array *list, Value value, size_t count)
{
    if (value_is_counted(value) && value.counted->count > 0)
        value.counted->count += (int32_t)count;
    typedef int64_t Halves __attribute__((vector_size(sizeof(Value))));
    Halves halves = {value.integer, value.type};
    Value *to = array_push_slots(list, count);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(&to[i], &halves, sizeof(Value));
}

Value php_array_fill(int64_t start_index, int64_t count, Value value)
{
    if (count < 0)
        return throw_negative_argument(2);
    if (count > INT32_MAX)
        return throw_argument_value_error(2, "is too large");
    if (count == 0)
        return value_array(array_empty());
    if (start_index > INT64_MAX - (count - 1)) {
        throw_next_key_taken();
        return value_thrown();
    }
    if (start_index == 0) {
        Array *list = array_new((size_t)count);
        push_copies(list, value, (size_t)count);
        return value_array(list);
    }
    Array *result = array_with_counted_keys(start_index, (uint32_t)count);
    array_each(entry, result)
        value_store(entry.slot, value_retain(value));
    return value_array(result);
}

/* Keys that start at zero or one may well make a list. */
static bool needs_hash(const Array *keys)
{
    const Value *first = array_count(keys) ? array_value_at(keys, array_seek(keys, 0)) : NULL;
    return first && (first->type != TYPE_INT || (uint64_t)first->integer > 1);
}

/* Empty, with room for as many keys as `keys` has values. */
static Array *new_for_keys(const Array *keys)
{
    if (!array_count(keys))
        return array_empty();
    return (needs_hash(keys) ? array_new_hash : array_new)(array_count(keys));
}

static NOINLINE bool set_by_text(Array **array, Value key, Value value)
{
    String *text = value_to_string(key);
    if (!text) {
        value_release(value);
        return false;
    }
    array_set_string(array, text, value);
    string_release(text);
    return true;
}

/* Takes `value`. Unlike `$array[$key]`, it casts to string whatever is no int. */
ALWAYS_INLINE bool set_by_cast_key(Array **array, Value key, Value value)
{
    if (key.type == TYPE_STRING)
        array_set(array, key_of_string(key.string), value);
    else if (key.type == TYPE_INT)
        array_set_int(array, key.integer, value);
    else
        return set_by_text(array, key, value);
    return true;
}

Value php_array_fill_keys(Array *keys, Value value)
{
    Array *result = needs_hash(keys) ? array_keyed_by_values(keys, &value) : NULL;
    if (result)
        return value_array(result);
    result = new_for_keys(keys);
    array_each(entry, keys) {
        if (!set_by_cast_key(&result, entry_value(entry), value_retain(value)))
            break;
    }
    return value_array(result);
}

Value php_array_combine(Array *keys, Array *values)
{
    if (array_count(keys) != array_count(values))
        return throw_argument_value_error(1,
                                          "and argument #2 ($values) must have the same number of elements");
    Array *result = new_for_keys(keys);
    ArrayEntry value = array_entries_from(values, 0);
    array_each(key, keys) {
        entry_settle(&value);
        Value element = value_copy_element(*value.slot);
        if (!set_by_cast_key(&result, entry_value(key), element))
            break;
        entry_step(&value);
    }
    return value_array(result);
}

Value php_array_flip(Array *array)
{
    Array *result = needs_hash(array) ? array_keyed_by_values(array, NULL) : NULL;
    if (result)
        return value_array(result);
    result = new_for_keys(array);
    array_each(entry, array) {
        Value value = entry_value(entry);
        if (value.type == TYPE_INT || value.type == TYPE_STRING)
            set_by_cast_key(&result, value, owned_key(entry_key(entry)));
        else if (!builtin_warning("Can only flip string and integer values, entry skipped"))
            break;
    }
    return value_array(result);
}

Value php_array_count_values(Array *array)
{
    Array *counts = array_empty();
    array_each(entry, array) {
        Value value = entry_value(entry);
        if (value.type == TYPE_INT || value.type == TYPE_STRING) {
            Value *count = value.type == TYPE_INT ? array_slot_int(&counts, value.integer)
                                                  : array_slot_string(&counts, value.string);
            value_store(count, value_int(count->type == TYPE_INT ? count->integer + 1 : 1));
        } else if (!builtin_warning("Can only count string and integer values, entry skipped")) {
            break;
        }
    }
    return value_array(counts);
}

Value php_array_pad(Array *array, int64_t length, Value value)
{
    if (length < -ARRAY_MAX_COUNT || length > ARRAY_MAX_COUNT)
        return throw_argument_value_error(2, "must not exceed the maximum allowed array size");
    size_t total = (size_t)(length < 0 ? -length : length);
    if (total <= array_count(array))
        return value_array(array_retain(array));
    size_t padding = total - array_count(array);
    Array *result = array_new(total);
    if (length < 0)
        push_copies(result, value, padding);
    if (array_numbered_values(array)) {
        push_elements(result, array_numbered_values(array), array_count(array));
        push_copies(result, value, total - array_count(result));
        return value_array(result);
    }
    array_each(entry, array)
        copy_renumbered(&result, entry_key(entry), *entry.slot);
    for (size_t i = 0; length > 0 && i < padding; i++)
        array_append(&result, value_retain(value));
    return value_array(result);
}

/* The result is always stored as a list. */
Value php_array_values(Array *array)
{
    if (array_list_values(array))
        return value_array(array_retain(array));
    Array *list = array_new(array_count(array));
    Value *to = array_push_slots(list, array_count(array));
    array_each(entry, array)
        value_store(to++, value_copy_element(*entry.slot));
    return value_array(list);
}

static Array *new_like(const Array *model, uint32_t capacity)
{
    return array_is_surely_named(model) ? array_new_hash(capacity) : array_new(capacity);
}

Value php_array_slice(Array *array, int64_t offset, Value length, bool preserve_keys)
{
    IndexRange range = index_range(array_count(array), offset, length);
    if (range.length == 0)
        return value_array(array_empty());
    Array *slice = new_like(array, range.length);
    const Value *values = preserve_keys ? array_list_values(array) : array_numbered_values(array);
    if (values && (!preserve_keys || range.start == 0)) {
        push_elements(slice, values + range.start, range.length);
        return value_array(slice);
    }
    ArrayEntry entry = array_entries_from(array, array_position_of_index(array, range.start));
    for (; array_count(slice) < range.length && entry_settle(&entry); entry_step(&entry)) {
        if (preserve_keys)
            copy_entry(&slice, entry);
        else
            copy_renumbered(&slice, entry_key(entry), *entry.slot);
    }
    return value_array(slice);
}

Value php_array_chunk(Array *array, int64_t length, bool preserve_keys)
{
    if (length < 1)
        return throw_nonpositive_argument(2);
    Array *chunks = array_empty();
    ArrayEntry entry = array_entries_from(array, 0);
    for (uint32_t left = array_count(array), size; left; left -= size) {
        size = (uint32_t)MIN((int64_t)left, length);
        Array *chunk = preserve_keys ? array_new_hash(size) : array_new(size);
        for (; array_count(chunk) < size && entry_settle(&entry); entry_step(&entry)) {
            if (preserve_keys)
                copy_entry(&chunk, entry);
            else
                array_push_reserved(chunk, value_copy_element(*entry.slot));
        }
        array_append(&chunks, value_array(chunk));
    }
    return value_array(chunks);
}

Value php_array_reverse(Array *array, bool preserve_keys)
{
    Array *result = preserve_keys ? array_new_hash(array_count(array)) : new_like(array, array_count(array));
    const Value *values = preserve_keys ? NULL : array_numbered_values(array);
    if (values) {
        Value *to = array_push_slots(result, array_count(array));
        for (const Value *from = values + array_count(array); from > values;)
            value_store(to++, value_copy_element(*--from));
        return value_array(result);
    }
    for (ArrayPosition position = array_end(array); position--;) {
        if (array_value_at(array, position)->type == TYPE_UNDEF)
            continue;
        if (preserve_keys)
            copy_entry(&result, array_entries_from(array, position));
        else
            copy_renumbered(&result, array_key_at(array, position), *array_value_at(array, position));
    }
    return value_array(result);
}

Value php_array_change_key_case(Array *array, int64_t to_upper)
{
    Array *result = new_like(array, array_count(array));
    array_each(entry, array) {
        ArrayKey key = entry_key(entry);
        if (key.string)
            key.string = to_upper ? string_to_upper(key.string) : string_to_lower(key.string);
        array_set(&result, key, value_copy_element(*entry.slot));
        string_release_nullable(key.string);
    }
    return value_array(result);
}

static NOINLINE Value property_column(Object *row, Value column)
{
    String *name = value_to_string(column);
    Accessor accessor = accessor_in(caller_scope().scope);
    bool is_there = property_has(row, name, accessor, PRESENCE_EXISTS) ||
                    (!exception_pending() && property_has(row, name, accessor, PRESENCE_ISSET));
    Value value = is_there ? property_get(row, name, accessor, ACCESS_READ) : value_undef();
    string_release(name);
    return value_is_thrown(value) ? value_undef() : value;
}

/* Owned; UNDEF if the row has none. */
ALWAYS_INLINE Value column_of(Value row, Value column)
{
    if (row.type != TYPE_ARRAY)
        return row.type == TYPE_OBJECT ? property_column(row.object, column) : value_undef();
    const Value *found = column.type == TYPE_INT ? array_find_int(row.array, column.integer)
                                                 : array_find_string(row.array, column.string);
    return found ? value_copy_deref(*found) : value_undef();
}

static void add_column(Array **result, Value row, Value column_key, Value index_key)
{
    Value value = column_key.type == TYPE_NULL ? value_retain(row) : column_of(row, column_key);
    if (value.type == TYPE_UNDEF)
        return;
    Value index = index_key.type == TYPE_NULL ? value_undef() : column_of(row, index_key);
    ArrayKey key;
    if (index.type == TYPE_UNDEF)
        array_append(result, value);
    else if (key_of_value(index, KEY_ACCESS, &key))
        array_set(result, key, value);
    else
        value_release(value);
    value_release(index);
}

/* A key, and where the last record had it: rows mostly share one shape. */
typedef struct Column {
    ArrayKey key;
    LowPointer shape;
    ArrayPosition position;
} Column;

ALWAYS_INLINE const Value *find_column(const Array *row, Column *column)
{
    if (array_is_record(row) && row->shape == column->shape)
        return array_value_at(row, column->position);
    const Value *found = array_find(row, column->key);
    if (found && array_is_record(row))
        *column = (Column){column->key, row->shape, array_position_of(row, found)};
    return found;
}

/* The usual case, in which no PHP code can run; false if this row is another. */
ALWAYS_INLINE bool add_plain_column(Array **result, Value row, Column *column, Column *index)
{
    const Value *value = row.type == TYPE_ARRAY ? find_column(row.array, column) : NULL;
    const Value *key = value && index ? find_column(row.array, index) : NULL;
    if (value && !index)
        array_append(result, value_copy_deref(*value));
    else if (key && (key->type == TYPE_INT || key->type == TYPE_STRING))
        set_by_cast_key(result, *key, value_copy_deref(*value));
    else
        return false;
    return true;
}

static ArrayKey key_of_column(Value column)
{
    return column.type == TYPE_STRING ? key_of_string(column.string) : key_of_int(column.integer);
}

Value php_array_column(Array *array, Value column_key, Value index_key)
{
    Array *result = (index_key.type == TYPE_NULL ? array_new : array_new_hash)(array_count(array));
    Column column = {key_of_column(column_key)}, index = {key_of_column(index_key)};
    array_each(entry, array) {
        if (column_key.type != TYPE_NULL && add_plain_column(&result, entry_value(entry), &column,
                                                             index_key.type == TYPE_NULL ? NULL : &index))
            continue;
        Value row = value_retain(entry_value(entry));
        add_column(&result, row, column_key, index_key);
        value_release(row);
        if (exception_pending())
            break;
    }
    return value_array(result);
}
