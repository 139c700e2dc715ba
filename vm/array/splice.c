/* Removing and inserting runs of elements, which renumbers the integer keys. */
#include "vm/array/storage.h"

ALWAYS_INLINE void copy_elements(Value *to, const Array *from, uint32_t start, uint32_t end)
{
    for (uint32_t i = start; i < end; i++)
        value_store(to++, copy_element_of(from, value_load(&vector_values(from)[i])));
}

/* Copies each element straight to its place, rather than separating the list and then moving them. */
static void splice_shared_list(Array **array, uint32_t offset, uint32_t length, uint32_t inserted_count,
                               Array **removed)
{
    Array *old = *array;
    uint32_t count = old->count - length + inserted_count;
    *array = array_new(count);
    Value *to = array_push_slots(*array, count);
    copy_elements(to, old, 0, offset);
    copy_elements(to + offset + inserted_count, old, offset + length, old->count);
    *removed = length ? array_new(length) : array_empty();
    if (length)
        copy_elements(array_push_slots(*removed, length), old, offset, offset + length);
    array_release(old);
}

static void splice_list(Array **array, uint32_t offset, uint32_t length, uint32_t inserted_count,
                        Array **removed)
{
    if ((*array)->header.count != 1 && !array_has_iterators(*array)) {
        splice_shared_list(array, offset, length, inserted_count, removed);
        return;
    }
    if (inserted_count > length)
        *array = vector_with_room(*array, inserted_count - length);
    Array *list = array_separate(array);
    Value *range = vector_values(list) + offset;
    *removed = length ? array_new_list(range, length) : array_empty();
    if (length != inserted_count)
        memmove(range + inserted_count, range + length, (list->count - offset - length) * sizeof(Value));
    list->count += inserted_count - length;
}

static void move_entry(Array **to, ArrayEntry entry)
{
    String *name = entry_key(entry).string;
    if (name)
        array_add_new(to, key_of_name(name), *entry.slot);
    else
        array_append(to, *entry.slot);
}

static void move_entries(Array **to, ArrayEntry *entry, uint32_t count)
{
    for (; count && entry_settle(entry); count--, entry_step(entry))
        move_entry(to, *entry);
}

/* The result is a list again if no string key remains. */
static void splice_keyed(Array **array, uint32_t offset, uint32_t length, uint32_t inserted_count,
                         Array **removed)
{
    Array *old = array_separate(array);
    Array *result = array_new((size_t)old->count - length + inserted_count);
    *removed = length ? array_new(length) : array_empty();
    ArrayEntry entry = array_entries_from(old, 0);
    move_entries(&result, &entry, offset);
    move_entries(removed, &entry, length);
    for (uint32_t i = 0; i < inserted_count; i++)
        array_append(&result, value_null());
    move_entries(&result, &entry, UINT32_MAX);
    if (array_has_iterators(old)) {
        iterators_follow_compaction(old);
        iterators_follow_move(old, result);
    }
    array_free_storage(old);
    *array = result;
}

Array *array_splice(Array **array, uint32_t offset, uint32_t length, const Value *inserted,
                    uint32_t inserted_count)
{
    Array *removed;
    if ((*array)->header.kind == HEAP_PACKED)
        splice_list(array, offset, length, inserted_count, &removed);
    else
        splice_keyed(array, offset, length, inserted_count, &removed);
    for (uint32_t i = 0; i < inserted_count; i++)
        value_store(array_value_at(*array, offset + i), value_retain(inserted[i]));
    (*array)->cursor = 0;
    if (array_has_iterators(*array))
        iterators_follow_splice(*array, offset, length, inserted_count);
    return removed;
}

/* A long list is often a queue, so there the header moves up, rather than all the rest down. */
static Array *close_first_place(Array *list)
{
    Value *values = vector_values(list);
    list->count--;
    if (list->header.size_class != HEAP_LARGE_CLASS || array_has_iterators(list)) {
        memmove(values, values + 1, list->count * sizeof(Value));
        return list;
    }
    list->capacity--;
    return heap_drop_from_large(list, sizeof(Array), sizeof(Value));
}

Value array_shift(Array **array)
{
    if ((*array)->header.kind == HEAP_PACKED) {
        Array *list = array_separate(array);
        Value first = vector_values(list)[0];
        list = *array = close_first_place(list);
        list->cursor = 0;
        if (array_has_iterators(list))
            iterators_follow_splice(list, 0, 1, 0);
        return first;
    }
    Value first = array_take_at(array, array_seek(*array, 0));
    if (as_hash(*array)->next_key != NO_NEXT_KEY)
        array_splice(array, 0, 0, NULL, 0);
    (*array)->cursor = 0;
    return first;
}
