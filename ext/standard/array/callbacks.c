/* Mapping, filtering, reducing and finding. */
#include "ext/standard/array/common.h"
#include "vm/object/callable.h"

enum { FILTER_USE_VALUE = 0, FILTER_USE_BOTH = 1, FILTER_USE_KEY = 2 };

/* An element as argument `position`, owned: its reference is passed on only to a parameter that wants one. */
ALWAYS_INLINE Value argument_for(const Callable *callback, uint32_t position, Value element)
{
    if (UNLIKELY(element.type == TYPE_REF) && !func_takes_by_ref(callback->func, position))
        element = element.ref->value;
    return value_retain(element);
}

ALWAYS_INLINE Value call_on_element(const Callable *callback, Value element)
{
    Value argument = argument_for(callback, 0, element);
    return callable_call(callback, &argument, 1);
}

static Value map_list(const Callable *callback, const Value *values, uint32_t count)
{
    Array *result = array_new(count);
    for (uint32_t i = 0; i < count; i++) {
        Value mapped = call_on_element(callback, values[i]);
        if (value_is_thrown(mapped))
            break;
        array_push_reserved(result, mapped);
    }
    return value_array(result);
}

static Value map_one(const Callable *callback, Array *array)
{
    if (!callback || !array_count(array))
        return value_array(array_retain(array));
    if (array_list_values(array))
        return map_list(callback, array_list_values(array), array_count(array));
    Array *result = array_with_same_keys(array);
    array_each(entry, array) {
        Value mapped = call_on_element(callback, *entry.slot);
        if (value_is_thrown(mapped))
            break;
        value_store(array_value_at(result, array_position_of(array, entry.slot)), mapped);
    }
    return value_array(result);
}

/* The next element of each array, owned, with null for one that has run out. */
static void take_row(Value *row, ArrayEntry *entries, uint32_t width, const Callable *callback)
{
    for (uint32_t i = 0; i < width; i++) {
        row[i] = value_null();
        if (entry_settle(&entries[i])) {
            row[i] =
                callback ? argument_for(callback, i, *entries[i].slot) : value_copy_element(*entries[i].slot);
            entry_step(&entries[i]);
        }
    }
}

static Value map_two_lists(const Callable *callback, const Array *first, const Array *second)
{
    uint32_t count = array_count(first);
    const Value *left = array_list_values(first), *right = array_list_values(second);
    Array *result = array_new(count);
    for (uint32_t i = 0; i < count; i++) {
        Value pair[2];
        value_store(&pair[0], argument_for(callback, 0, left[i]));
        value_store(&pair[1], argument_for(callback, 1, right[i]));
        Value mapped = callable_call(callback, pair, COUNT_OF(pair));
        if (value_is_thrown(mapped))
            break;
        array_push_reserved(result, mapped);
    }
    return value_array(result);
}

Value php_array_map(const Callable *callback, Array *array, VarArgs arrays)
{
    if (arrays.count == 0)
        return map_one(callback, array);
    const Array *second = arrays.values[0].array;
    if (callback && arrays.count == 1 && array_count(array) == array_count(second) &&
        array_list_values(array) && array_list_values(second))
        return map_two_lists(callback, array, second);
    uint32_t width = arrays.count + 1;
    size_t scratch_size = width * (sizeof(ArrayEntry) + sizeof(Value));
    ArrayEntry *entries = heap_alloc(scratch_size);
    Value *row = (Value *)(entries + width);
    uint32_t longest = 0;
    for (uint32_t i = 0; i < width; i++) {
        const Array *column = i ? arrays.values[i - 1].array : array;
        entries[i] = array_entries_from(column, 0);
        longest = MAX(longest, array_count(column));
    }
    Array *result = array_new(longest);
    while (array_count(result) < longest) {
        take_row(row, entries, width, callback);
        Value mapped =
            callback ? callable_call(callback, row, width) : value_array(array_new_list(row, width));
        if (value_is_thrown(mapped))
            break;
        array_push_reserved(result, mapped);
    }
    heap_free(entries, scratch_size);
    return value_array(result);
}

/* False also if it threw. */
ALWAYS_INLINE bool callback_accepts(const Callable *callback, ArrayEntry entry, int64_t mode)
{
    Value arguments[2];
    uint32_t count = 0;
    if (mode != FILTER_USE_KEY)
        arguments[count++] = argument_for(callback, 0, *entry.slot);
    if (mode == FILTER_USE_KEY || mode == FILTER_USE_BOTH)
        arguments[count++] = owned_key(entry_key(entry));
    Value verdict = callable_call(callback, arguments, count);
    if (LIKELY(verdict.type == TYPE_BOOL || verdict.type == TYPE_INT))
        return verdict.integer != 0;
    bool is_accepted = !value_is_thrown(verdict) && value_to_bool(verdict);
    value_release(verdict);
    return is_accepted;
}

Value php_array_filter(Array *array, const Callable *callback, int64_t mode)
{
    Selection kept = selection_of(array);
    array_each(entry, array) {
        select_if(&kept, entry,
                  callback ? callback_accepts(callback, entry, mode) : value_to_bool(*entry.slot));
        if (exception_pending())
            break;
    }
    return value_array(selection_finish(kept));
}

Value php_array_reduce(Array *array, const Callable *callback, Value initial)
{
    Value carry = value_retain(initial);
    array_each(entry, array) {
        carry = callable_call(callback, (Value[]){carry, argument_for(callback, 1, *entry.slot)}, 2);
        if (value_is_thrown(carry))
            break;
    }
    return carry;
}

/* Leaves *entry at the first element for which the callback says `wanted`; false if there is none. */
static bool find_first(const Array *array, const Callable *callback, bool wanted, ArrayEntry *found)
{
    array_each(entry, array) {
        *found = entry;
        if (callback_accepts(callback, entry, FILTER_USE_BOTH) == wanted || exception_pending())
            return true;
    }
    return false;
}

Value php_array_find(Array *array, const Callable *callback)
{
    ArrayEntry entry;
    return find_first(array, callback, true, &entry) ? value_retain(entry_value(entry)) : value_null();
}

Value php_array_find_key(Array *array, const Callable *callback)
{
    ArrayEntry entry;
    return find_first(array, callback, true, &entry) ? owned_key(entry_key(entry)) : value_null();
}

Value php_array_any(Array *array, const Callable *callback)
{
    ArrayEntry entry;
    return value_bool(find_first(array, callback, true, &entry));
}

Value php_array_all(Array *array, const Callable *callback)
{
    ArrayEntry entry;
    return value_bool(!find_first(array, callback, false, &entry));
}
