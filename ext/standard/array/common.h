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

/* Empty, for some of the model's elements. A small hash is cheaper to make whole than to grow. */
static inline Array *new_for_selection(const Array *model)
{
    enum { MOST_RESERVED = 64 };
    return array_list_values(model) ? array_empty()
                                    : array_new_hash(MIN(array_count(model), (uint32_t)MOST_RESERVED));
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
