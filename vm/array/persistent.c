/* Literals: values that leave the request heap, to be shared by every request and counted by none. */
#include "vm/array/storage.h"
#include "vm/value/intern.h"

static Array *block_copy(Arena *arena, const Array *array, size_t size)
{
    Array *copy = arena_copy(arena, array, size);
    copy->header = (Counted){UNCOUNTED, array->header.kind};
    copy->cursor = 0;
    return copy;
}

static Array *vector_block_copy(Arena *arena, const Array *array)
{
    Array *copy = block_copy(arena, array, sizeof(VectorArray) + array->count * sizeof(Value));
    copy->capacity = copy->count;
    return copy;
}

static String *interned(StringHolder *holder, String *string)
{
    return string_is_interned(string) ? string_hold(holder, string)
                                      : string_intern_for(holder, string_span(string));
}

static const Shape *shape_of_hash(StringHolder *holder, const Array *array)
{
    if (as_hash(array)->next_key != NO_NEXT_KEY || array->count > SHAPE_MAX_KEYS)
        return NULL;
    String *keys[SHAPE_MAX_KEYS];
    uint32_t count = 0;
    array_each(entry, array)
        keys[count++] = interned(holder, entry_key(entry).string);
    return shape_for_keys(keys, count);
}

/* Its values are still the original's. */
static Array *shallow_copy(Arena *arena, StringHolder *holder, const Array *array)
{
    const Shape *own = array_is_record(array) ? record_shape(array) : NULL;
    for (uint32_t i = 0; own && i < own->count; i++)
        string_hold(holder, own->keys[i]);
    if (array->header.kind != HEAP_HASH)
        return vector_block_copy(arena, array);
    const Shape *shape = shape_of_hash(holder, array);
    if (shape || (as_hash(array)->next_key == array->count && array_is_list(array))) {
        Array *values = array_new(array->count);
        array_each(entry, array)
            array_push_reserved(values, *entry.slot);
        values->header.kind = shape ? HEAP_RECORD : HEAP_PACKED;
        values->shape = low_pointer(shape);
        Array *copy = vector_block_copy(arena, values);
        array_free_storage(values);
        return copy;
    }
    HashArray *copy = as_hash(block_copy(arena, array, hash_block_size(as_hash(array))));
    for (Bucket *bucket = copy->buckets; bucket < copy->buckets + copy->used; bucket++) {
        if (bucket->hash)
            bucket->key.string = interned(holder, bucket->key.string);
    }
    return &copy->array;
}

static Value persistent_copy(Arena *arena, StringHolder *holder, Value value)
{
    value = value_deref(value);
    assert(value.type != TYPE_OBJECT && value.type != TYPE_RESOURCE);
    if (value.type == TYPE_STRING)
        return value_string(interned(holder, value.string));
    if (value.type != TYPE_ARRAY || value.array->header.count < 0)
        return value;
    if (value.array->count == 0)
        return value_array(array_empty());
    Array *copy = shallow_copy(arena, holder, value.array);
    array_each(entry, copy)
        *entry.slot = persistent_copy(arena, holder, *entry.slot);
    return value_array(copy);
}

Value value_make_persistent(Arena *arena, StringHolder *holder, Value value)
{
    Value copy = persistent_copy(arena, holder, value);
    value_release(value);
    return copy;
}
