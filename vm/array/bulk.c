/* Filling an array from the elements or keys of another, with one check for room rather than one each. */
#include "vm/array/keying.h"
#include "vm/array/storage.h"

ALWAYS_INLINE Value *hash_find(const HashArray *hash, ArrayKey key)
{
    return (Value *)(key.string ? hash_find_name(hash, key.string) : hash_find_int(hash, key.integer));
}

/* Another table's bucket has the hash, so a string is looked at only if it is the key's twin. */
ALWAYS_INLINE Value *hash_find_key_of(const HashArray *hash, const Bucket *foreign)
{
    uint32_t key_hash = foreign->hash;
    if (!key_hash)
        return (Value *)hash_find_int(hash, foreign->key.integer);
    chain_each(bucket, hash, *hash_head(hash, key_hash), key_hash) {
        if (bucket->hash == key_hash && string_equal(bucket->key.string, foreign->key.string))
            return &bucket->value;
    }
    return NULL;
}

ALWAYS_INLINE Value *hash_add_key_of(HashArray *hash, const Bucket *foreign)
{
    return foreign->hash ? hash_add_hashed_name(hash, foreign->key.string, foreign->hash)
                         : hash_add_int(hash, foreign->key.integer);
}

static uint32_t most_entries_left(ArrayEntry entry)
{
    size_t size = (size_t)((const char *)entry.end - (const char *)entry.slot);
    return (uint32_t)MIN(entry.stride == sizeof(Value) ? size / sizeof(Value) : size / sizeof(Bucket),
                         (size_t)entry.array->count);
}

/* The result may stay a list or a record only if the other array is one too. */
static bool needs_hash(const Array *array, const Array *other)
{
    return array->header.kind == HEAP_HASH || (array_is_record(array) && !array_is_record(other));
}

ALWAYS_INLINE void put_into_hash(Array **array, ArrayEntry entry, bool replaces)
{
    *array = hash_with_room(*array, most_entries_left(entry));
    HashArray *hash = as_hash(*array);
    for (; entry_settle(&entry); entry_step(&entry)) {
        const Bucket *bucket = entry.stride == sizeof(Bucket) ? (const Bucket *)entry.slot : NULL;
        Value *slot = bucket ? hash_find_key_of(hash, bucket) : hash_find(hash, entry_key(entry));
        if (!slot)
            value_store(bucket ? hash_add_key_of(hash, bucket) : hash_add(hash, entry_key(entry)),
                        value_copy_element(*entry.slot));
        else if (replaces)
            place_replace(slot, value_copy_element(*entry.slot));
    }
}

/* A record's keys are literals. */
static Value *slot_for_entry(Array **array, ArrayEntry entry)
{
    ArrayKey key = entry_key(entry);
    return array_is_record(entry.array) ? array_slot_literal(array, key.string) : array_slot(array, key);
}

void array_add_missing(Array **array, const Array *other)
{
    if (*array == other)
        return;
    array_each(entry, other) {
        if (array_find(*array, entry_key(entry)))
            continue;
        if (needs_hash(*array, other)) {
            put_into_hash(array, entry, false);
            return;
        }
        if ((*array)->header.count != 1)
            array_reserve(array, most_entries_left(entry));
        value_store(slot_for_entry(array, entry), value_copy_element(*entry.slot));
    }
}

void array_set_all(Array **array, const Array *other)
{
    array_each(entry, other) {
        if (needs_hash(*array, other)) {
            put_into_hash(array, entry, true);
            return;
        }
        place_replace(slot_for_entry(array, entry), value_copy_element(*entry.slot));
    }
}

/* The caller fills it. */
static Array *numbered_list(uint32_t first_key, uint32_t count)
{
    Array *list = array_new(count);
    list->header.kind = first_key ? HEAP_BASED : HEAP_PACKED;
    list->first_key = first_key;
    list->count = count;
    return list;
}

static Array *select_prefix(const Array *list, uint32_t count)
{
    Array *result = numbered_list(list->first_key, count);
    Value *to = vector_values(result);
    for (uint32_t i = 0; i < count; i++)
        value_store(&to[i], value_copy_element(vector_values(list)[i]));
    return result;
}

/* The keys' hashes are in their buckets, so only a key's count is touched. */
static Array *select_buckets(const HashArray *from, const ArrayPosition *positions, uint32_t count)
{
    HashArray *hash = as_hash(array_new_hash(count));
    for (uint32_t i = 0; i < count; i++) {
        const Bucket *bucket = &from->buckets[positions[i]];
        value_store(hash_add_key_of(hash, bucket), value_copy_element(bucket->value));
    }
    return &hash->array;
}

static Array *select_values(const Array *vector, const ArrayPosition *positions, uint32_t count)
{
    HashArray *hash = as_hash(array_new_hash(count));
    for (uint32_t i = 0; i < count; i++) {
        Value element = value_copy_element(vector_values(vector)[positions[i]]);
        value_store(hash_add(hash, array_key_at(vector, positions[i])), element);
    }
    return &hash->array;
}

Array *array_select(const Array *array, const ArrayPosition *positions, uint32_t count)
{
    if (count == 0)
        return array_empty();
    if (array->header.kind == HEAP_HASH)
        return select_buckets(as_hash(array), positions, count);
    if (count == array->count && array->cursor == 0)
        return array_retain((Array *)array);
    if (array_is_numbered(array) && positions[count - 1] == count - 1)
        return select_prefix(array, count);
    return select_values(array, positions, count);
}

Array *array_select_by_keys(const Array *array, const Array *other, bool must_be_present)
{
    ArrayPosition *positions = heap_alloc(array->count * sizeof(ArrayPosition));
    uint32_t count = 0;
    bool are_hashes = array->header.kind == HEAP_HASH && other->header.kind == HEAP_HASH;
    array_each(entry, array) {
        const Value *found = are_hashes ? hash_find_key_of(as_hash(other), (const Bucket *)entry.slot)
                                        : array_find(other, entry_key(entry));
        positions[count] = array_position_of(array, entry.slot);
        count += (found != NULL) == must_be_present;
    }
    Array *result = array_select(array, positions, count);
    heap_free(positions, array->count * sizeof(ArrayPosition));
    return result;
}

Array *array_permuted(const Array *array, const ArrayPosition *order)
{
    uint32_t count = array->count;
    if (array->header.kind == HEAP_HASH) {
        Array *result = select_buckets(as_hash(array), order, count);
        as_hash(result)->next_key = as_hash(array)->next_key;
        return result;
    }
    uint32_t in_place = 0;
    while (in_place < count && order[in_place] == in_place)
        in_place++;
    return in_place == count && array_is_numbered(array) ? select_prefix(array, count)
                                                         : select_values(array, order, count);
}

ALWAYS_INLINE Value *hash_slot_reserved(HashArray *hash, ArrayKey key)
{
    uint32_t key_hash = key.string ? string_hash(key.string) : int_key_hash(hash, key.integer);
    Value *found = hash_surely_lacks(hash, key_hash) ? NULL : hash_find(hash, key);
    if (found)
        return found;
    Value *slot =
        key.string ? hash_add_hashed_name(hash, key.string, key_hash) : hash_add_int(hash, key.integer);
    slot->type = TYPE_NULL;
    return slot;
}

Array *array_keyed_by_values(const Array *values, const Value *fill)
{
    HashArray *hash = as_hash(array_new_hash(values->count));
    array_each(entry, values) {
        Value value = entry_value(entry);
        if (UNLIKELY(value.type != TYPE_STRING && value.type != TYPE_INT)) {
            array_release(&hash->array);
            return NULL;
        }
        Value *slot = hash_slot_reserved(hash, value.type == TYPE_INT ? key_of_int(value.integer)
                                                                      : key_of_string(value.string));
        place_replace(slot, value_retain(fill ? *fill : key_value(entry_key(entry))));
    }
    return &hash->array;
}

static void store_names(Value *to, const Array *record)
{
    const Shape *shape = record_shape(record);
    for (uint32_t i = 0, count = record->count; i < count; i++)
        value_store(to + i, value_string(shape->keys[i]));
}

static void store_numbers(Value *to, const Array *list)
{
    typedef int64_t Halves __attribute__((vector_size(sizeof(Value))));
    Halves next = {list->first_key, TYPE_INT};
    const Value *end = to + list->count;
#pragma GCC unroll 4
    for (; to < end; to++, next += (Halves){1, 0})
        memcpy(to, &next, sizeof(Value));
}

static Array *hash_with_counted_keys(int64_t first, uint32_t count)
{
    HashArray *hash = as_hash(array_new_hash(count));
    for (uint32_t at = 0; at < count; at++) {
        int64_t key = first + at;
        uint32_t key_hash = int_key_hash(hash, key);
        Bucket *bucket = &hash->buckets[at];
        bucket->value.type = TYPE_NULL;
        bucket->key.integer = key;
        bucket->hash = 0;
        chain_prepend(hash_head(hash, key_hash), hash->mask, bucket, at, key_hash);
    }
    hash->used = hash->array.count = count;
    hash->next_key = count ? next_key_after(NO_NEXT_KEY, first + (count - 1)) : NO_NEXT_KEY;
    return &hash->array;
}

Array *array_with_counted_keys(int64_t first, uint32_t count)
{
    if (!count || first < 0 || first > GREATEST_FIRST_KEY)
        return hash_with_counted_keys(first, count);
    Array *list = numbered_list((uint32_t)first, count);
    for (uint32_t at = 0; at < count; at++)
        vector_values(list)[at].type = TYPE_NULL;
    return list;
}

Array *array_keys(const Array *array)
{
    uint32_t count = array->count;
    if (!count)
        return array_empty();
    Array *keys = array_new(count);
    Value *to = array_push_slots(keys, count);
    if (array->header.kind != HEAP_HASH) {
        (array_is_record(array) ? store_names : store_numbers)(to, array);
        return keys;
    }
    for (const Bucket *bucket = as_hash(array)->buckets, *end = bucket + as_hash(array)->used; bucket < end;
         bucket++) {
        if (LIKELY(bucket->hash))
            value_store(to++, value_string(string_retain(bucket->key.string)));
        else if (bucket->value.type != TYPE_UNDEF)
            value_store(to++, value_int(bucket->key.integer));
    }
    return keys;
}
