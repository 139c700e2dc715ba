/* Making, growing, converting, copying and freeing the blocks of arrays. */
#include "vm/array/storage.h"

#include "vm/request/diagnostics.h"

const VectorArray empty_array = {.array.header = {UNCOUNTED, HEAP_PACKED}};

static void check_capacity(size_t capacity)
{
    if (UNLIKELY(capacity > ARRAY_MAX_COUNT))
        raise_fatal("Possible integer overflow in memory allocation (%zu * %zu + %zu)", capacity,
                    sizeof(Bucket), sizeof(Bucket));
}

/* Lists and records */

ALWAYS_INLINE size_t vector_size(size_t capacity)
{
    return sizeof(VectorArray) + capacity * sizeof(Value);
}

ALWAYS_INLINE Array *vector_fit_capacity(Array *array)
{
    size_t capacity = (counted_size(&array->header) - sizeof(VectorArray)) / sizeof(Value);
    array->capacity = (uint32_t)MIN(capacity, (size_t)ARRAY_MAX_COUNT);
    return array;
}

ALWAYS_INLINE Array *vector_new(HeapKind kind, size_t capacity)
{
    check_capacity(capacity);
    Array *array = counted_alloc(kind, vector_size(capacity));
    array->count = 0;
    array->shape = 0;
    array->cursor = 0;
    return vector_fit_capacity(array);
}

Array *array_new(size_t capacity)
{
    return vector_new(HEAP_PACKED, capacity);
}

ALWAYS_INLINE Array *vector_of(HeapKind kind, const Value *values, size_t count)
{
    Array *array = vector_new(kind, count);
    array->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        value_store(&vector_values(array)[i], values[i]);
    return array;
}

Array *array_new_list(const Value *values, size_t count)
{
    return vector_of(HEAP_PACKED, values, count);
}

Array *array_new_record(const Shape *shape, const Value *values)
{
    Array *record = vector_of(HEAP_RECORD, values, shape->count);
    record->shape = low_pointer(shape);
    return record;
}

/* How many leading values are surely not counted. Long lists of numbers pass eight to a test. */
ALWAYS_INLINE uint32_t scalar_prefix(const Value *values, uint32_t count)
{
    _Static_assert((TYPE_FIRST_COUNTED & (TYPE_FIRST_COUNTED - 1)) == 0, "lesser types cannot combine to it");
    uint32_t length = 0;
    for (const Value *v = values; length + 8 <= count; length += 8, v += 8) {
        if ((v[0].type | v[1].type | v[2].type | v[3].type | v[4].type | v[5].type | v[6].type | v[7].type) >=
            TYPE_FIRST_COUNTED)
            break;
    }
    return length;
}

/* These go value by value: memcpy's wide loads would wait for the narrow stores that have just made them. */
enum { LONGEST_SHORT_COPY = 16 };

static Array *vector_copy(const Array *array, size_t capacity)
{
    Array *copy = vector_new(array->header.kind, capacity);
    uint32_t count = copy->count = array->count;
    copy->shape = array->shape;
    copy->cursor = array->cursor < count ? array->cursor : 0;
    const Value *from = vector_values(array);
    Value *to = vector_values(copy);
    if (count <= LONGEST_SHORT_COPY) {
        for (uint32_t i = 0; i < count; i++)
            value_store(&to[i], value_is_counted(from[i]) ? copy_element_of(array, from[i]) : from[i]);
        return copy;
    }
    memcpy(to, from, count * sizeof(Value));
    if (array->header.count < 0)
        return copy;
    for (uint32_t i = scalar_prefix(from, count); i < count; i++) {
        if (UNLIKELY(from[i].type == TYPE_REF))
            value_store(&to[i], copy_element_of(array, from[i]));
        else
            value_retain(from[i]);
    }
    return copy;
}

static Array *finish_unsharing(Array *original, Array *copy)
{
    if (array_has_iterators(original))
        iterators_follow_copy(original, copy);
    if (original->header.count > 0)
        original->header.count--;
    return copy;
}

static size_t grown_capacity(size_t count, size_t extra, size_t least)
{
    check_capacity(count + extra);
    enum { BIG = 1 << 14 };
    size_t spare = count < BIG ? count : heap_affordable(count, sizeof(Bucket));
    return MIN(MAX(count + MAX(extra, spare), least), (size_t)ARRAY_MAX_COUNT);
}

ALWAYS_INLINE Array *vector_move(Array *array, size_t capacity)
{
    uint32_t count = array->count;
    if (count > LONGEST_SHORT_COPY)
        return vector_fit_capacity(counted_resize(&array->header, vector_size(count), vector_size(capacity)));
    Array *moved = vector_new(array->header.kind, capacity);
    moved->header.flags = array->header.flags;
    moved->count = count;
    moved->shape = array->shape;
    moved->cursor = array->cursor;
    for (uint32_t i = 0; i < count; i++)
        value_store(&vector_values(moved)[i], value_load(&vector_values(array)[i]));
    counted_free(&array->header);
    return moved;
}

Array *vector_with_room(Array *array, size_t extra)
{
    enum { FIRST_CAPACITY = 4, LEAST_REGROWN = 8 };
    size_t count = array->count;
    if (array == array_empty() && extra <= FIRST_CAPACITY)
        return vector_new(HEAP_PACKED, FIRST_CAPACITY);
    if (array->header.count != 1)
        return finish_unsharing(array, vector_copy(array, MAX(count + extra, (size_t)FIRST_CAPACITY)));
    if (count + extra <= array->capacity)
        return array;
    Array *grown = vector_move(array, grown_capacity(count, extra, count ? LEAST_REGROWN : FIRST_CAPACITY));
    if (array_has_iterators(grown))
        iterators_follow_move(array, grown);
    return grown;
}

/* Hashes */

/* Between one and a half and three heads per bucket. */
static uint32_t head_mask_for(size_t capacity)
{
    return UINT32_MAX >> __builtin_clz((uint32_t)(capacity + capacity / 2 - 1) | 7);
}

static size_t hash_size(size_t capacity, uint32_t mask)
{
    return sizeof(HashArray) + capacity * sizeof(Bucket) + ((size_t)mask + 1) * sizeof(ChainLink);
}

size_t hash_block_size(const HashArray *hash)
{
    return hash_size(hash->array.capacity, hash->mask);
}

ALWAYS_INLINE void clear_heads(HashArray *hash)
{
    enum { FEWEST_HEADS = 8 };
    ChainLink *heads = hash_head(hash, 0);
    size_t count = (size_t)hash->mask + 1;
    if (count > 2 * (size_t)FEWEST_HEADS) {
        memset(heads, 0xFF, count * sizeof(ChainLink));
        return;
    }
    memset(heads, 0xFF, FEWEST_HEADS * sizeof(ChainLink));
    memset(heads + count - FEWEST_HEADS, 0xFF, FEWEST_HEADS * sizeof(ChainLink));
}

/* Its heads are yet to be set. */
ALWAYS_INLINE HashArray *hash_alloc(size_t capacity)
{
    check_capacity(capacity);
    capacity = MAX(capacity, (size_t)2);
    uint32_t mask = head_mask_for(capacity);
    HashArray *hash = counted_alloc(HEAP_HASH, hash_size(capacity, mask));
    hash->array.count = 0;
    hash->array.capacity = (uint32_t)capacity;
    hash->array.shape = 0;
    hash->array.cursor = 0;
    hash->used = 0;
    hash->mask = mask;
    hash->next_key = NO_NEXT_KEY;
    return hash;
}

ALWAYS_INLINE Array *empty_hash(size_t capacity)
{
    HashArray *hash = hash_alloc(capacity);
    clear_heads(hash);
    return &hash->array;
}

/* For the usual capacity, the size class and the table's size are constants. */
Array *array_new_hash(size_t capacity)
{
    return capacity == HASH_FIRST_CAPACITY ? empty_hash(HASH_FIRST_CAPACITY) : empty_hash(capacity);
}

/* The oldest keys come first: they are the commonest in a tally, and the next to leave a queue. */
static void rebuild_chains(HashArray *hash)
{
    clear_heads(hash);
    ChainLink *heads = hash_head(hash, 0);
    uint32_t mask = hash->mask;
    for (uint32_t at = hash->used; at--;) {
        Bucket *bucket = &hash->buckets[at];
        if (UNLIKELY(bucket->value.type == TYPE_UNDEF))
            continue;
        uint32_t key_hash = bucket_hash(hash, bucket);
        chain_prepend(&heads[key_hash & mask], mask, bucket, at, key_hash);
    }
}

uint32_t array_index_of_position(const Array *array, ArrayPosition position)
{
    position = MIN(position, array_end(array));
    if (array_end(array) == array->count)
        return position;
    uint32_t index = 0;
    for (ArrayPosition at = 0; at < position; at++)
        index += as_hash(array)->buckets[at].value.type != TYPE_UNDEF;
    return index;
}

/* The chains must be rebuilt afterwards. */
static void close_gaps(HashArray *hash)
{
    if (hash->used == hash->array.count)
        return;
    if (array_has_iterators(&hash->array))
        iterators_follow_compaction(&hash->array);
    hash->array.cursor = array_index_of_position(&hash->array, hash->array.cursor);
    Bucket *to = hash->buckets;
    for (const Bucket *from = to, *end = to + hash->used; from < end; from++) {
        *to = *from;
        to += from->value.type != TYPE_UNDEF;
    }
    hash->used = hash->array.count;
}

static Array *hash_make_room(HashArray *hash, size_t extra)
{
    enum { LARGE = 1 << 14 };
    size_t count = hash->array.count;
    size_t capacity = hash->array.capacity;
    /* A cache or a queue closes its gaps again and again, the less often the more room that leaves. */
    if (count + extra > capacity - capacity / (capacity < LARGE ? 2 : 8)) {
        capacity = grown_capacity(capacity, extra, HASH_FIRST_CAPACITY);
        uint32_t mask = head_mask_for(capacity);
        const Array *old = &hash->array;
        hash = counted_resize(&hash->array.header, sizeof(HashArray) + hash->used * sizeof(Bucket),
                              hash_size(capacity, mask));
        hash->array.capacity = (uint32_t)capacity;
        hash->mask = mask;
        if (array_has_iterators(&hash->array))
            iterators_follow_move(old, &hash->array);
    }
    close_gaps(hash);
    rebuild_chains(hash);
    return &hash->array;
}

static void retain_buckets(HashArray *copy, const Array *original)
{
    for (Bucket *bucket = copy->buckets, *end = bucket + copy->used; bucket < end; bucket++) {
        if (bucket->hash)
            string_retain(bucket->key.string);
        if (value_is_counted(bucket->value))
            value_store(&bucket->value, copy_element_of(original, bucket->value));
    }
}

ALWAYS_INLINE void copy_and_link_buckets(HashArray *copy, const HashArray *original)
{
    clear_heads(copy);
    ChainLink *heads = hash_head(copy, 0);
    uint32_t mask = copy->mask;
    for (uint32_t at = 0, used = original->used; at < used; at++) {
        const Bucket *from = &original->buckets[at];
        Bucket *bucket = memcpy(&copy->buckets[at], from, sizeof(Bucket));
        if (from->hash)
            string_retain(from->key.string);
        if (value_is_counted(from->value))
            value_store(&bucket->value, copy_element_of(&original->array, from->value));
        else if (UNLIKELY(from->value.type == TYPE_UNDEF))
            continue;
        uint32_t key_hash = bucket_hash(copy, from);
        chain_prepend(&heads[key_hash & mask], mask, bucket, at, key_hash);
    }
}

static Array *hash_copy(const HashArray *hash, size_t extra)
{
    size_t wanted = hash->used + extra;
    size_t capacity = hash->array.capacity;
    if (wanted > capacity || capacity > 4 * wanted + HASH_FIRST_CAPACITY)
        capacity = wanted + wanted / 4;
    HashArray *copy = hash_alloc(capacity);
    copy->array.header.flags = hash->array.header.flags & ARRAY_WAS_LIST;
    copy->array.count = hash->array.count;
    copy->array.cursor = hash->array.cursor < hash->used ? hash->array.cursor : 0;
    copy->used = hash->used;
    copy->next_key = hash->next_key;
    if (copy->mask != hash->mask) {
        copy_and_link_buckets(copy, hash);
        return &copy->array;
    }
    memcpy(copy->buckets, hash->buckets, hash->used * sizeof(Bucket));
    memcpy(hash_head(copy, 0), hash_head(hash, 0), ((size_t)hash->mask + 1) * sizeof(ChainLink));
    if (hash->array.header.count > 0)
        retain_buckets(copy, &hash->array);
    return &copy->array;
}

static Array *vector_to_hash(Array *array, size_t extra)
{
    uint32_t count = array->count;
    size_t capacity = MAX(count + MAX(extra, count / 2), (size_t)array->capacity);
    HashArray *hash = as_hash(array_new_hash(MAX(capacity, (size_t)HASH_FIRST_CAPACITY)));
    bool is_shared = array->header.count != 1, is_record = array_is_record(array);
    if (!is_record && (count || array->first_key))
        hash->array.header.flags = ARRAY_WAS_LIST;
    if (array->header.kind == HEAP_BASED)
        hash->next_key = array->first_key; /* even if it has been emptied */
    hash->array.cursor = is_shared && array->cursor >= count ? 0 : array->cursor;
    for (uint32_t i = 0; i < count; i++) {
        Value value = vector_values(array)[i];
        Value *slot = is_record ? hash_add_name(hash, record_shape(array)->keys[i])
                                : hash_add_int(hash, array->first_key + i);
        value_store(slot, is_shared ? copy_element_of(array, value) : value);
    }
    if (is_shared)
        return finish_unsharing(array, &hash->array);
    if (array_has_iterators(array))
        iterators_follow_move(array, &hash->array);
    counted_free(&array->header);
    return &hash->array;
}

Array *hash_with_room(Array *array, size_t extra)
{
    if (array->header.kind != HEAP_HASH)
        return vector_to_hash(array, extra);
    HashArray *hash = as_hash(array);
    if (array->header.count != 1)
        return finish_unsharing(array, hash_copy(hash, extra));
    return hash->used + extra <= array->capacity ? array : hash_make_room(hash, extra);
}

/* Any layout */

Array *array_copy(const Array *array)
{
    return array->header.kind == HEAP_HASH ? hash_copy(as_hash(array), 0) : vector_copy(array, array->count);
}

Array *array_with_same_keys(const Array *array)
{
    if (!array->count)
        return array_new(0);
    Array *copy = array_copy(array);
    copy->cursor = 0;
    int64_t next_key = NO_NEXT_KEY;
    array_each(entry, copy) {
        place_replace(entry.slot, value_null());
        if (!entry_key(entry).string)
            next_key = next_key_after(next_key, entry_key(entry).integer);
    }
    if (copy->header.kind == HEAP_HASH)
        as_hash(copy)->next_key = next_key;
    return copy;
}

Array *array_unshare(Array *array)
{
    return finish_unsharing(array, array_copy(array));
}

void array_reserve(Array **array, size_t extra)
{
    *array =
        (*array)->header.kind == HEAP_HASH ? hash_with_room(*array, extra) : vector_with_room(*array, extra);
}

void array_free_storage(Array *array)
{
    if (array->header.kind == HEAP_HASH) {
        const HashArray *hash = as_hash(array);
        for (const Bucket *bucket = hash->buckets, *end = bucket + hash->used; bucket < end; bucket++) {
            if (bucket->hash)
                string_release(bucket->key.string);
        }
    }
    counted_free(&array->header);
}

ALWAYS_INLINE void release_element(Value value)
{
    if (!value_is_counted(value))
        return;
    if (value.counted->count > 1)
        value.counted->count--;
    else if (value.counted->count == 1 && value.type == TYPE_STRING)
        counted_free(value.counted);
    else if (value.counted->count == 1)
        (value.type == TYPE_OBJECT ? counted_destroy : counted_destroy_nested)(value.counted);
}

void array_destroy(Array *array)
{
    if (array_has_iterators(array))
        iterators_follow_move(array, NULL);
    if (array->header.kind == HEAP_HASH) {
        const HashArray *hash = as_hash(array);
        for (const Bucket *bucket = hash->buckets, *end = bucket + hash->used; bucket < end; bucket++) {
            release_element(bucket->value);
            if (bucket->hash)
                string_release(bucket->key.string);
        }
    } else {
        const Value *value = vector_values(array);
        const Value *end = value + array->count;
        for (value += scalar_prefix(value, array->count); value < end; value++)
            release_element(*value);
    }
    counted_free(&array->header);
}
