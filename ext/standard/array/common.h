/* What the array functions share. */
#pragma once

#include "ext/standard/array/array.stub.h"
#include "vm/array/array.h"
#include "vm/builtin/builtin.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

/* The array in a variable that was passed for `array &$array`. */
static inline Array **array_in(Value *variable)
{
    return &place_deref(variable)->array;
}

/* Adds an entry of another array to one that has only that one's earlier keys. */
ALWAYS_INLINE void copy_entry(Array **to, ArrayEntry entry)
{
    array_add_new(to, entry_key(entry), value_copy_element(*entry.slot));
}

/* The same, but an integer key becomes the next free one. */
ALWAYS_INLINE void copy_renumbered(Array **to, ArrayKey key, Value element)
{
    if (key.string)
        array_add_new(to, key, value_copy_element(element));
    else
        array_append(to, value_copy_element(element));
}

ALWAYS_INLINE void push_elements(Array *list, const Value *elements, size_t count)
{
    Value *to = array_push_slots(list, count);
    for (size_t i = 0; i < count; i++)
        value_store(&to[i], value_copy_element(elements[i]));
}

/* Some of an array's elements, noted in order, so that the result is made once and at its final size. */
typedef struct Selection {
    const Array *array;
    ArrayPosition *positions;
    uint32_t count;
} Selection;

ALWAYS_INLINE Selection selection_of(const Array *array)
{
    return (Selection){array, heap_alloc(array_count(array) * sizeof(ArrayPosition))};
}

/* Takes no branch, which a filter's verdicts would mispredict. */
ALWAYS_INLINE void select_position_if(Selection *selection, ArrayPosition position, bool is_selected)
{
    selection->positions[selection->count] = position;
    selection->count += is_selected;
}

ALWAYS_INLINE void select_if(Selection *selection, ArrayEntry entry, bool is_selected)
{
    select_position_if(selection, array_position_of(selection->array, entry.slot), is_selected);
}

ALWAYS_INLINE Array *selection_finish(Selection selection)
{
    Array *result = array_select(selection.array, selection.positions, selection.count);
    heap_free(selection.positions, array_count(selection.array) * sizeof(ArrayPosition));
    return result;
}

ALWAYS_INLINE Value owned_key(ArrayKey key)
{
    return key.string ? value_string(string_retain(key.string)) : value_int(key.integer);
}

typedef struct IndexRange {
    uint32_t start, length;
} IndexRange;

/* What an offset and a length, either negative to count from the end, select. `length` may be null. */
static inline IndexRange index_range(uint32_t count, int64_t offset, Value length)
{
    int64_t start = offset < 0 ? MAX(offset + count, 0) : MIN(offset, (int64_t)count);
    int64_t rest = count - start;
    int64_t wanted = length.type == TYPE_INT ? length.integer : rest;
    return (IndexRange){(uint32_t)start, (uint32_t)(wanted < 0 ? MAX(rest + wanted, 0) : MIN(wanted, rest))};
}

/* For descending into an array that may hold itself: array_enter, or else PHP's Error. */
static inline bool enter_nested(Array *array)
{
    if (!request_check_stack())
        return false;
    if (array_enter(array))
        return true;
    throw_plain_error("Recursion detected");
    return false;
}
