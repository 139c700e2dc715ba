/* Mapping, filtering, reducing and finding. */
#include "ext/standard/array/common.h"
#include "vm/object/call_series.h"

enum { FILTER_USE_BOTH = 1, FILTER_USE_KEY = 2 };

/* Its elements by position, from this one on. */
ALWAYS_INLINE SeriesColumn column_of(const Array *array, ArrayPosition start)
{
    ArrayEntry entry = array_entries_from(array, start);
    return (SeriesColumn){(char *)entry.slot, entry.stride};
}

/* False if a call threw. */
ALWAYS_INLINE bool store_results(CallSeries *series, const Callable *callback, uint32_t argc)
{
    for (; series->next < series->count; series->next++) {
        Value result = series_call(series, callback, argc);
        if (value_is_thrown(result))
            return false;
        if (result.type != TYPE_UNDEF)
            value_store(column_at(series->results, series->next), result);
    }
    return true;
}

/* Of one list, or of two that are equally long. */
ALWAYS_INLINE Value map_lists(const Callable *callback, const Array *first, const Array *last, uint32_t argc)
{
    Array *result = array_new(array_count(first));
    CallSeries series = {
        0, array_count(first), {column_of(first, 0), column_of(last, 0)}, column_of(result, 0)};
    store_results(&series, callback, argc);
    array_push_slots(result, series.next);
    return value_array(result);
}

static Value map_one(const Callable *callback, Array *array)
{
    if (!callback || !array_count(array))
        return value_array(array_retain(array));
    if (array_list_values(array))
        return map_lists(callback, array, array, 1);
    Array *result = array_with_same_keys(array);
    store_results(&(CallSeries){0, array_end(array), {column_of(array, 0)}, column_of(result, 0)}, callback,
                  1);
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

Value php_array_map(const Callable *callback, Array *array, VarArgs arrays)
{
    if (arrays.count == 0)
        return map_one(callback, array);
    const Array *second = arrays.values[0].array;
    if (callback && arrays.count == 1 && array_count(array) == array_count(second) &&
        array_list_values(array) && array_list_values(second))
        return map_lists(callback, array, second, 2);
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

/* Takes it. False also if it is a throw. */
ALWAYS_INLINE bool verdict_accepts(Value verdict)
{
    if (LIKELY(verdict.type == TYPE_BOOL || verdict.type == TYPE_INT))
        return verdict.integer != 0;
    bool is_accepted = !value_is_thrown(verdict) && value_to_bool(verdict);
    value_release(verdict);
    return is_accepted;
}

ALWAYS_INLINE bool callback_accepts(const Callable *callback, ArrayEntry entry, int64_t mode)
{
    Value arguments[2];
    uint32_t count = 0;
    if (mode != FILTER_USE_KEY)
        arguments[count++] = argument_for(callback, 0, *entry.slot);
    arguments[count++] = owned_key(entry_key(entry));
    return verdict_accepts(callable_call(callback, arguments, count));
}

enum { VERDICTS_AT_ONCE = 32 };

static void select_by_value(Selection *kept, const Callable *callback, ArrayPosition start)
{
    Value verdicts[VERDICTS_AT_ONCE];
    CallSeries series = {.count = MIN(array_end(kept->array) - start, (uint32_t)VERDICTS_AT_ONCE),
                         .arguments = {column_of(kept->array, start)},
                         .results = {(char *)verdicts, sizeof(Value)},
                         .stores_only_verdicts = true};
    for (; series.next < series.count && !exception_pending(); series.next++) {
        bool is_accepted = verdict_accepts(series_call(&series, callback, 1));
        verdicts[series.next].integer = is_accepted;
    }
    Selection selection = *kept;
    for (uint32_t i = 0; i < series.next; i++)
        select_position_if(&selection, start + i, verdicts[i].integer != 0);
    kept->count = selection.count;
}

Value php_array_filter(Array *array, const Callable *callback, int64_t mode)
{
    Selection kept = selection_of(array);
    if (callback && mode != FILTER_USE_KEY && mode != FILTER_USE_BOTH) {
        for (ArrayPosition at = 0; at < array_end(array) && !exception_pending(); at += VERDICTS_AT_ONCE)
            select_by_value(&kept, callback, at);
        return value_array(selection_finish(kept));
    }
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
    SeriesColumn in_place = {(char *)&carry};
    CallSeries series = {0, array_end(array), {in_place, column_of(array, 0)}, in_place};
    return store_results(&series, callback, 2) ? value_load(&carry) : value_thrown();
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
