/* Finding, adding and removing single elements. */
#include "vm/array/storage.h"
#include "vm/object/exception.h"

/* Finding. A bucket starts with its value, so the two pointers convert, NULL included. */

Value *array_lookup_int(const Array *array, int64_t key)
{
    if (LIKELY(array->header.kind == HEAP_HASH))
        return (Value *)hash_find_int(as_hash(array), key);
    uint64_t position = (uint64_t)key - array->first_key;
    return !array_is_record(array) && position < array->count ? &vector_values(array)[position] : NULL;
}

ALWAYS_INLINE Value *find_name(const Array *array, const String *key)
{
    if (array->header.kind == HEAP_HASH)
        return (Value *)hash_find_name(as_hash(array), key);
    int32_t index = array_is_record(array) ? shape_index_of(record_shape(array), key) : SHAPE_NO_INDEX;
    return index == SHAPE_NO_INDEX ? NULL : &vector_values(array)[index];
}

static NOINLINE Value *find_any_name(const Array *array, const String *key)
{
    return find_name(array, key);
}

static NOINLINE Value *find_name_by_bytes(const Array *array, const String *key)
{
    if (LIKELY(array->header.kind == HEAP_HASH && string_has_short_stem(key)))
        return (Value *)hash_find_short_name(as_hash(array), key);
    return find_any_name(array, key);
}

/* The bucket has the key's hash, and so very likely the key. */
static NOINLINE Value *confirm_name(const Array *array, const String *key, Bucket *bucket)
{
    return LIKELY(string_equal(bucket->key.string, key)) ? &bucket->value : find_name_by_bytes(array, key);
}

/* Settles what it can by pointers and cached hashes, which takes no call and so no frame. */
ALWAYS_INLINE Value *find_name_quickly(const Array *array, const String *key)
{
    uint32_t key_hash = key->hash;
    if (array_is_numbered(array))
        return NULL;
    if (UNLIKELY(!key_hash))
        return find_name_by_bytes(array, key);
    if (array->header.kind == HEAP_HASH) {
        HashArray *hash = as_hash(array);
        chain_each(bucket, hash, *hash_head(hash, key_hash), key_hash) {
            if (bucket->hash == key_hash)
                return bucket->key.string == key ? &bucket->value : confirm_name(array, key, bucket);
        }
        return NULL;
    }
    if (UNLIKELY(!string_is_interned(key)))
        return find_name_by_bytes(array, key);
    int32_t index = shape_index_of(record_shape(array), key);
    return index == SHAPE_NO_INDEX ? NULL : &vector_values(array)[index];
}

Value *array_find_name(const Array *array, const String *key)
{
    return find_name_quickly(array, key);
}

static NOINLINE Value *find_digits(const Array *array, const String *key)
{
    return array_find(array, key_of_string((String *)key));
}

Value *array_find_string(const Array *array, const String *key)
{
    return UNLIKELY(key_may_be_integer(key)) ? find_digits(array, key) : find_name_quickly(array, key);
}

Value *array_find_span(const Array *array, Span key)
{
    int64_t integer;
    if (key_is_integer_like(key, &integer))
        return array_find_int(array, integer);
    if (array->header.kind != HEAP_HASH) {
        const String *interned = array_is_record(array) ? string_find_interned_span(key) : NULL;
        return interned ? array_find_name(array, interned) : NULL;
    }
    HashArray *hash = as_hash(array);
    uint32_t key_hash = bytes_hash(key);
    chain_each(bucket, hash, *hash_head(hash, key_hash), key_hash) {
        if (bucket->hash == key_hash && string_equal_span(bucket->key.string, key))
            return &bucket->value;
    }
    return NULL;
}

/* Writing */

static NOINLINE Value *unshare_slot(Array **array, const Value *slot)
{
    ptrdiff_t offset = (const char *)slot - (const char *)*array;
    *array = array_unshare(*array);
    return (Value *)((char *)*array + offset);
}

ALWAYS_INLINE Value *writable(Array **array, Value *slot)
{
    return LIKELY((*array)->header.count == 1) ? slot : unshare_slot(array, slot);
}

ALWAYS_INLINE HashArray *hash_for_adding(Array **array)
{
    const Array *old = *array;
    if (UNLIKELY(old->header.count != 1 || old->header.kind != HEAP_HASH ||
                 as_hash(old)->used == old->capacity))
        *array = hash_with_room(*array, 1);
    return as_hash(*array);
}

ALWAYS_INLINE Value *vector_add(Array **array)
{
    if (UNLIKELY((*array)->header.count != 1 || (*array)->count == (*array)->capacity))
        *array = vector_with_room(*array, 1);
    return &vector_values(*array)[(*array)->count++];
}

/* The add_ functions take a key that is missing, and leave the new slot for the caller to fill. */

/* A small first key mostly begins a count, and a larger one a sparse table. */
ALWAYS_INLINE bool begins_based_list(const Array *array, int64_t key)
{
    enum { GREATEST_USUAL_FIRST_KEY = 7 };
    return array->header.kind == HEAP_PACKED && !array->count && key > 0 && key <= GREATEST_USUAL_FIRST_KEY;
}

static Value *add_first_key(Array **array, int64_t key)
{
    Value *slot = vector_add(array);
    (*array)->header.kind = HEAP_BASED;
    (*array)->first_key = (uint32_t)key;
    return slot;
}

/*
 * PHP stores a list with gaps as a list still. There, a key added at the end puts the next free key just
 * above itself, even if higher ones were in use before.
 */
ALWAYS_INLINE void follow_former_list(HashArray *hash, int64_t key)
{
    enum { WIDEST_GAP = 8 };
    const Bucket *last = hash->used ? &hash->buckets[hash->used - 1] : NULL;
    bool rises = last ? !last->hash && key > last->key.integer : key >= 0;
    if (rises && key / 2 - WIDEST_GAP < hash->next_key)
        hash->next_key = key;
    else
        hash->array.header.flags &= (uint8_t)~ARRAY_WAS_LIST;
}

ALWAYS_INLINE Value *add_int_to_hash(HashArray *hash, int64_t key)
{
    if (hash->array.header.flags & ARRAY_WAS_LIST)
        follow_former_list(hash, key);
    return hash_add_int(hash, key);
}

ALWAYS_INLINE Value *add_int(Array **array, int64_t key)
{
    if (array_is_numbered(*array) && key == (*array)->first_key + (*array)->count)
        return vector_add(array);
    if (begins_based_list(*array, key))
        return add_first_key(array, key);
    return add_int_to_hash(hash_for_adding(array), key);
}

ALWAYS_INLINE Value *add_name(Array **array, String *key)
{
    return hash_add_name(hash_for_adding(array), key);
}

static Value *add_literal(Array **array, String *key)
{
    const Array *old = *array;
    bool can_be_record = array_is_record(old) || (old->header.kind == HEAP_PACKED && old->count == 0);
    const Shape *shape = can_be_record ? shape_with_key(record_shape(old), key) : NULL;
    if (!shape)
        return add_name(array, key);
    Value *slot = vector_add(array);
    (*array)->header.kind = HEAP_RECORD;
    (*array)->shape = low_pointer(shape);
    return slot;
}

ALWAYS_INLINE Value *nulled(Value *slot)
{
    value_store(slot, value_null());
    return slot;
}

ALWAYS_INLINE Value *slot_int(Array **array, int64_t key)
{
    Value *slot = (*array)->header.kind == HEAP_HASH ? (Value *)hash_find_int(as_hash(*array), key)
                                                     : array_find_int(*array, key);
    return slot ? writable(array, slot) : nulled(add_int(array, key));
}

ALWAYS_INLINE Value *slot_name(Array **array, String *key)
{
    Value *slot = find_name(*array, key);
    return slot ? writable(array, slot) : nulled(add_name(array, key));
}

static NOINLINE Value *slot_int_generally(Array **array, int64_t key)
{
    return slot_int(array, key);
}

/* Sparse tables with small keys take this way, which needs no frame. */
Value *array_slot_int(Array **array, int64_t key)
{
    HashArray *hash = as_hash(*array);
    bool has_room = hash->array.header.kind == HEAP_HASH && hash->array.header.count == 1 &&
                    hash->used < hash->array.capacity;
    if (has_room && is_own_hash(hash, key) && hash_surely_lacks(hash, int_key_hash(hash, key)))
        return nulled(add_int_to_hash(hash, key));
    return slot_int_generally(array, key);
}

static NOINLINE Value *slot_name_generally(Array **array, String *key)
{
    return slot_name(array, key);
}

/* The array is a hash with one owner. */
static NOINLINE Value *slot_name_by_bytes(Array **array, String *key)
{
    HashArray *hash = as_hash(*array);
    if (UNLIKELY(!string_has_short_stem(key) || hash->used == hash->array.capacity))
        return slot_name_generally(array, key);
    Bucket *bucket = hash_find_short_name(hash, key);
    if (bucket)
        return &bucket->value;
    return nulled(hash_add_hashed_name(hash, key, key->hash));
}

/* A sole-owned hash with room takes a key whose hash no other has without any call. */
ALWAYS_INLINE Value *slot_name_quickly(Array **array, String *key)
{
    HashArray *hash = as_hash(*array);
    uint32_t key_hash = key->hash;
    if (UNLIKELY(hash->array.header.count != 1 || hash->array.header.kind != HEAP_HASH))
        return slot_name_generally(array, key);
    if (!key_hash)
        return slot_name_by_bytes(array, key);
    chain_each(bucket, hash, *hash_head(hash, key_hash), key_hash) {
        if (bucket->hash == key_hash)
            return bucket->key.string == key ? &bucket->value : slot_name_by_bytes(array, key);
    }
    if (UNLIKELY(hash->used == hash->array.capacity))
        return slot_name_generally(array, key);
    return nulled(hash_add_hashed_name(hash, key, key_hash));
}

Value *array_slot_name(Array **array, String *key)
{
    return slot_name_quickly(array, key);
}

static NOINLINE Value *slot_digits(Array **array, String *key)
{
    return array_slot(array, key_of_string(key));
}

Value *array_slot_string(Array **array, String *key)
{
    return UNLIKELY(key_may_be_integer(key)) ? slot_digits(array, key) : slot_name_quickly(array, key);
}

Value *array_slot_literal(Array **array, String *key)
{
    Value *slot = find_name_quickly(*array, key);
    return slot ? writable(array, slot) : nulled(add_literal(array, key));
}

Value *array_slot_next(Array **array)
{
    if (LIKELY(array_is_numbered(*array)))
        return nulled(vector_add(array));
    int64_t key = (*array)->header.kind == HEAP_HASH ? as_hash(*array)->next_key : NO_NEXT_KEY;
    if (UNLIKELY(key == INT64_MAX) && array_lookup_int(*array, key))
        return NULL;
    return nulled(hash_add_int(hash_for_adding(array), key == NO_NEXT_KEY ? 0 : key));
}

void throw_next_key_taken(void)
{
    throw_plain_error("Cannot add element to the array as the next element is already occupied");
}

bool array_append_slow(Array **array, Value value)
{
    Value *slot = array_slot_next(array);
    if (UNLIKELY(!slot)) {
        throw_next_key_taken();
        value_release(value);
        return false;
    }
    value_store(slot, value);
    return true;
}

void array_set_int(Array **array, int64_t key, Value value)
{
    place_replace(array_slot_int(array, key), value);
}

void array_set_name(Array **array, String *key, Value value)
{
    place_replace(slot_name_quickly(array, key), value);
}

void array_set_string(Array **array, String *key, Value value)
{
    array_set(array, key_of_string(key), value);
}

void array_set_literal(Array **array, String *key, Value value)
{
    place_replace(array_slot_literal(array, key), value);
}

void array_set_span(Array **array, Span key, Value value)
{
    String *string = string_new(key);
    array_set_string(array, string, value);
    string_release(string);
}

void array_add_new(Array **array, ArrayKey key, Value value)
{
    assert(!array_find(*array, key));
    value_store(key.string ? add_name(array, key.string) : add_int(array, key.integer), value);
}

/* Removing */

static void drop_trailing_gaps(HashArray *hash)
{
    while (hash->used && hash->buckets[hash->used - 1].value.type == TYPE_UNDEF)
        hash->used--;
    hash->array.cursor = MIN(hash->array.cursor, hash->used);
    if (array_has_iterators(&hash->array))
        iterators_clamp(&hash->array, hash->used);
}

/* A removed bucket forgets its string, so that no check of a key by its pointer can match there. */
static Value hash_take_at(HashArray *hash, ArrayPosition position)
{
    Bucket *bucket = &hash->buckets[position];
    ChainLink *link = hash_head(hash, bucket_hash(hash, bucket));
    while (chain_bucket(hash, *link) != bucket)
        link = &chain_bucket(hash, *link)->next;
    *link = bucket->next;
    if (bucket->hash) {
        string_release(bucket->key.string);
        bucket->key.string = NULL;
        bucket->hash = 0;
    }
    Value value = bucket->value;
    bucket->value.type = TYPE_UNDEF;
    hash->array.count--;
    if (position + 1 == hash->used)
        drop_trailing_gaps(hash);
    else if (!position || position == array_seek(&hash->array, 0))
        hash->buckets[0].first_kept = array_seek(&hash->array, position + 1);
    return value;
}

Value array_take_at(Array **array, ArrayPosition position)
{
    if ((*array)->header.count != 1 || (*array)->header.kind != HEAP_HASH)
        *array = hash_with_room(*array, 0);
    return hash_take_at(as_hash(*array), position);
}

Value array_take(Array **array, ArrayKey key)
{
    const Value *slot = array_find(*array, key);
    return slot ? array_take_at(array, array_position_of(*array, slot)) : value_undef();
}

Value array_pop(Array **array)
{
    if (LIKELY(array_is_numbered(*array))) {
        Array *list = array_separate(array);
        list->cursor = 0;
        list->count--;
        if (array_has_iterators(list))
            iterators_clamp(list, list->count);
        return vector_values(list)[list->count];
    }
    ArrayPosition last = array_last_position(*array);
    ArrayKey key = array_key_at(*array, last);
    Value value = array_take_at(array, last);
    HashArray *hash = as_hash(*array);
    if (!key.string && hash->next_key != NO_NEXT_KEY && key.integer == hash->next_key - 1)
        hash->next_key--;
    hash->array.cursor = 0;
    return value;
}

/* Positions */

bool array_is_list(const Array *array)
{
    if (array->header.kind == HEAP_PACKED)
        return true;
    int64_t expected = 0;
    array_each(entry, array) {
        if (!key_equal(entry_key(entry), key_of_int(expected++)))
            return false;
    }
    return true;
}

ArrayPosition array_seek_back(const Array *array, ArrayPosition position)
{
    for (position = MIN(position, array_end(array)); position--;) {
        if (array_value_at(array, position)->type != TYPE_UNDEF)
            return position;
    }
    return array_end(array);
}

ArrayPosition array_position_of_index(const Array *array, uint32_t index)
{
    if (array_end(array) == array->count)
        return index;
    ArrayPosition position = array_seek(array, 0);
    while (index--)
        position = array_seek(array, position + 1);
    return position;
}
