/*
 * Arrays, whatever their layout.
 *
 * Whatever writes takes an Array **, an owner's pointer: it first copies an array that has other
 * owners, and may move it. So `Array *a = array_empty(); array_append(&a, v);` is a way to start.
 * A Value * into an array is good until the next write to it, and may hold a REF. Keys are borrowed,
 * values are taken. Only the functions that say so release a value; the others run no PHP code.
 *
 * Lookups come by `int`; by `name`, a string used as it stands (see key_of_name); by `string`, which
 * may be integer-like; and by ArrayKey. Writes also come by `literal`: an interned name from source
 * code, of which there are few, so that the array may stay or become a record.
 */
#pragma once

#include "base/arena.h"
#include "vm/array/key.h"
#include "vm/array/layout.h"
#include "vm/array/shape.h"
#include "vm/value/ref.h"

enum { ARRAY_MAX_COUNT = 1 << 30 };

extern const VectorArray empty_array;

/* Uncounted, so it serves as owned and as borrowed. */
static inline Array *array_empty(void)
{
    return (Array *)&empty_array;
}

ALWAYS_INLINE Array *array_retain(Array *array)
{
    counted_retain(&array->header);
    return array;
}

ALWAYS_INLINE void array_release(Array *array)
{
    counted_release(&array->header);
}

static inline void array_release_nullable(Array *array)
{
    if (array)
        array_release(array);
}

static inline uint32_t array_count(const Array *array)
{
    return array->count;
}

ALWAYS_INLINE bool array_is_record(const Array *array)
{
    return array->header.kind == HEAP_RECORD;
}

/* Whether it is a packed or a based list, where a key is its position plus first_key. */
ALWAYS_INLINE bool array_is_numbered(const Array *array)
{
    return array->header.kind <= HEAP_BASED;
}

/* Making */

/* Empty, with room for so many elements: of a list, or with any keys. */
Array *array_new(size_t capacity) __attribute__((returns_nonnull));
Array *array_new_hash(size_t capacity) __attribute__((returns_nonnull));
/* These take the values. */
Array *array_new_list(const Value *values, size_t count) __attribute__((returns_nonnull));
Array *array_new_record(const Shape *shape, const Value *values) __attribute__((returns_nonnull));
/* A sole-owned copy with the same positions; a REF that has one owner is copied as its value. */
Array *array_copy(const Array *array) __attribute__((returns_nonnull));
/* The same keys at the same positions, with null for each value. */
Array *array_with_same_keys(const Array *array) __attribute__((returns_nonnull));
/* Gives up one of several owners' share of `array`, for a copy. */
Array *array_unshare(Array *array) __attribute__((returns_nonnull));

/* Makes *array sole-owned, and returns it. */
ALWAYS_INLINE Array *array_separate(Array **array)
{
    if (UNLIKELY((*array)->header.count != 1))
        *array = array_unshare(*array);
    return *array;
}

/* Separates, and makes room for `extra` more elements. */
void array_reserve(Array **array, size_t extra);

/*
 * An uncounted copy in the arena of null, a scalar, a string or an array of such, for a literal.
 * Takes `value`. Strings get interned for the holder, and an array with only string keys becomes a record.
 */
Value value_make_persistent(Arena *arena, StringHolder *holder, Value value);

/* Lists: the fast way to read and build arrays whose keys are 0, 1, 2... */

bool array_is_list(const Array *array);

/* True only if it has no integer key and an append would use zero; false proves nothing. */
static inline bool array_is_surely_named(const Array *array)
{
    return array->header.kind == HEAP_HASH ? ((const HashArray *)array)->next_key == INT64_MIN
                                           : array_is_record(array);
}

/* The elements side by side if the array happens to be stored as a list, otherwise NULL. */
ALWAYS_INLINE Value *array_list_values(const Array *array)
{
    return array->header.kind == HEAP_PACKED ? ((VectorArray *)array)->values : NULL;
}

/* The same where the keys do not matter, and so for a based list too. */
ALWAYS_INLINE Value *array_numbered_values(const Array *array)
{
    return array_is_numbered(array) ? ((VectorArray *)array)->values : NULL;
}

/* Appends to a list from array_new, which has room. */
ALWAYS_INLINE void array_push_reserved(Array *list, Value value)
{
    assert(list->header.kind == HEAP_PACKED && list->count < list->capacity);
    value_store(&((VectorArray *)list)->values[list->count++], value);
}

/* The same for many, faster: the caller fills these slots before anything can look at the list. */
ALWAYS_INLINE Value *array_push_slots(Array *list, size_t count)
{
    assert(list->header.kind == HEAP_PACKED && list->count + count <= list->capacity);
    list->count += (uint32_t)count;
    return &((VectorArray *)list)->values[list->count - count];
}

/* Finding: the element or NULL. Leaves, which compiled code calls too. */

Value *array_lookup_int(const Array *array, int64_t key);
Value *array_find_name(const Array *array, const String *key);
Value *array_find_string(const Array *array, const String *key);
/* As array_find_string. */
Value *array_find_span(const Array *array, Span key);

ALWAYS_INLINE Value *array_find_int(const Array *array, int64_t key)
{
    if (LIKELY(array->header.kind == HEAP_PACKED))
        return (uint64_t)key < array->count ? &((VectorArray *)array)->values[key] : NULL;
    return array_lookup_int(array, key);
}

static inline Value *array_find(const Array *array, ArrayKey key)
{
    return key.string ? array_find_name(array, key.string) : array_find_int(array, key.integer);
}

/* Getting: the element, borrowed and seen through a reference, or UNDEF. */

static inline Value array_get_int(const Array *array, int64_t key)
{
    const Value *element = array_find_int(array, key);
    return element ? value_deref(*element) : value_undef();
}

/* For a name that C code knows, such as that of an option. */
static inline Value array_get_field(const Array *array, const char *name)
{
    const Value *element = array_find_span(array, span_of(name));
    return element ? value_deref(*element) : value_undef();
}

/* The element to write to, added as null if it is missing. Leaves. */

Value *array_slot_int(Array **array, int64_t key) __attribute__((returns_nonnull));
Value *array_slot_name(Array **array, String *key) __attribute__((returns_nonnull));
Value *array_slot_string(Array **array, String *key) __attribute__((returns_nonnull));
Value *array_slot_literal(Array **array, String *key) __attribute__((returns_nonnull));
/* At the next free key. NULL, without a throw, if that is taken; see throw_next_key_taken. */
Value *array_slot_next(Array **array);
void throw_next_key_taken(void);

static inline Value *array_slot(Array **array, ArrayKey key)
{
    return key.string ? array_slot_name(array, key.string) : array_slot_int(array, key.integer);
}

/* Setting: replaces the element, a REF too, and releases the old one. */

void array_set_int(Array **array, int64_t key, Value value);
void array_set_name(Array **array, String *key, Value value);
void array_set_string(Array **array, String *key, Value value);
void array_set_literal(Array **array, String *key, Value value);
/* As array_set_string. */
void array_set_span(Array **array, Span key, Value value);

static inline void array_set(Array **array, ArrayKey key, Value value)
{
    if (key.string)
        array_set_name(array, key.string, value);
    else
        array_set_int(array, key.integer, value);
}

/* array_set_field(&result, "line", value_int(3)) */
#define array_set_field(array, text, value) array_set_literal(array, LITERAL(text), value)

/* Adds a key that is known to be missing, without looking for it. */
void array_add_new(Array **array, ArrayKey key, Value value);

bool array_append_slow(Array **array, Value value);

/* If the next free key is taken: releases the value, throws PHP's Error and returns false. */
ALWAYS_INLINE bool array_append(Array **array, Value value)
{
    Array *list = *array;
    if (UNLIKELY(list->header.count != 1 || list->header.kind != HEAP_PACKED ||
                 list->count == list->capacity))
        return array_append_slow(array, value);
    array_push_reserved(list, value);
    return true;
}

/* `*array += other` */
void array_add_missing(Array **array, const Array *other);
/* Sets a copy of each element of `other`. What it replaces must have another owner. */
void array_set_all(Array **array, const Array *other);

/* Removing */

/* Removes the element and hands it over, perhaps as a REF; UNDEF, and no copy, if it is missing. */
Value array_take(Array **array, ArrayKey key);

/* Releases the element; false if it was missing. */
static inline bool array_remove(Array **array, ArrayKey key)
{
    Value removed = array_take(array, key);
    value_release(removed);
    return removed.type != TYPE_UNDEF;
}

/* As PHP's functions, for an array that is not empty; the result may be a REF. */
Value array_pop(Array **array);
Value array_shift(Array **array);
/*
 * As PHP's, for a range within the array: puts copies of the `inserted` elements in its place and
 * renumbers the integer keys. Returns the removed elements.
 */
Array *array_splice(Array **array, uint32_t offset, uint32_t length, const Value *inserted,
                    uint32_t inserted_count);

/*
 * Positions number the elements in order, with gaps where some were removed. They survive a copy,
 * but not a write. The internal pointer is one too.
 */

typedef uint32_t ArrayPosition;

/* One past the last position. */
ALWAYS_INLINE ArrayPosition array_end(const Array *array)
{
    return array->header.kind == HEAP_HASH ? ((const HashArray *)array)->used : array->count;
}

/* UNDEF in a gap. */
ALWAYS_INLINE Value *array_value_at(const Array *array, ArrayPosition position)
{
    return array->header.kind == HEAP_HASH ? &((HashArray *)array)->buckets[position].value
                                           : &((VectorArray *)array)->values[position];
}

/* Of an element that a lookup or an iteration gave. */
ALWAYS_INLINE ArrayPosition array_position_of(const Array *array, const Value *slot)
{
    return (ArrayPosition)(array->header.kind == HEAP_HASH
                               ? (const Bucket *)slot - ((const HashArray *)array)->buckets
                               : slot - ((const VectorArray *)array)->values);
}

/* As array_take. */
Value array_take_at(Array **array, ArrayPosition position);

ALWAYS_INLINE ArrayKey bucket_key(const Bucket *bucket)
{
    return bucket->hash ? key_of_name(bucket->key.string) : key_of_int(bucket->key.integer);
}

ALWAYS_INLINE const Shape *record_shape(const Array *record)
{
    return low_address(record->shape);
}

ALWAYS_INLINE ArrayKey array_key_at(const Array *array, ArrayPosition position)
{
    if (array_is_numbered(array))
        return key_of_int(array->first_key + position);
    if (array->header.kind == HEAP_HASH)
        return bucket_key(&((const HashArray *)array)->buckets[position]);
    return key_of_name(record_shape(array)->keys[position]);
}

/* The first element at or after `position`; at least array_end if there is none. */
ALWAYS_INLINE ArrayPosition array_seek(const Array *array, ArrayPosition position)
{
    if (array->header.kind == HEAP_HASH) {
        const HashArray *hash = (const HashArray *)array;
        if (!position && hash->used && hash->buckets[0].value.type == TYPE_UNDEF)
            return hash->buckets[0].first_kept;
        while (position < hash->used && hash->buckets[position].value.type == TYPE_UNDEF)
            position++;
    }
    return position;
}

/* Of an array that is not empty, which never ends in a gap. */
ALWAYS_INLINE ArrayPosition array_last_position(const Array *array)
{
    return array_end(array) - 1;
}

/* The last element before `position`, or array_end if there is none. */
ArrayPosition array_seek_back(const Array *array, ArrayPosition position);
/* Of the element that has `index` others before it; `index` is at most the count. */
ArrayPosition array_position_of_index(const Array *array, uint32_t index);

/* A list. */
Array *array_keys(const Array *array);
/* The elements at these rising positions, with their keys. */
Array *array_select(const Array *array, const ArrayPosition *positions, uint32_t count);
/* Those whose keys `other` has, or those whose keys it lacks. */
Array *array_select_by_keys(const Array *array, const Array *other, bool must_be_present);
/* All its elements, with their keys, in this order. The next free key stays. */
Array *array_permuted(const Array *array, const ArrayPosition *order);

/* The internal pointer: an element's position, or at least array_end. */
static inline ArrayPosition array_cursor(const Array *array)
{
    return array_seek(array, array->cursor);
}

/* Separates only if the pointer really moves. */
static inline void array_set_cursor(Array **array, ArrayPosition position)
{
    if ((*array)->cursor != position)
        array_separate(array)->cursor = position;
}

/*
 * Iteration. Nothing may write to the array meanwhile, which holding a count on it ensures.
 *
 *     array_each(entry, array)
 *         use(entry_key(entry), entry_value(entry));
 */

typedef struct ArrayEntry {
    Value *slot; /* the element as stored: may be a REF */
    const Array *array;
    const Value *end;
    size_t stride;
} ArrayEntry;

ALWAYS_INLINE ArrayEntry array_entries_from(const Array *array, ArrayPosition position)
{
    if (array->header.kind == HEAP_HASH) {
        HashArray *hash = (HashArray *)array;
        return (ArrayEntry){(Value *)(hash->buckets + position), array, (Value *)(hash->buckets + hash->used),
                            sizeof(Bucket)};
    }
    Value *values = ((VectorArray *)array)->values;
    return (ArrayEntry){values + position, array, values + array->count, sizeof(Value)};
}

ALWAYS_INLINE void entry_step(ArrayEntry *entry)
{
    entry->slot = (Value *)((char *)entry->slot + entry->stride);
}

/* Moves on to an element, if it is not at one; false at the end. */
ALWAYS_INLINE bool entry_settle(ArrayEntry *entry)
{
    for (; entry->slot < entry->end; entry_step(entry)) {
        if (LIKELY(entry->slot->type != TYPE_UNDEF))
            return true;
    }
    return false;
}

#define array_each(entry, array) \
    for (ArrayEntry entry = array_entries_from(array, 0); /* NOLINT(bugprone-macro-parentheses): a name */ \
         entry_settle(&(entry)); entry_step(&(entry)))

/* Borrowed, and seen through a reference. */
ALWAYS_INLINE Value entry_value(ArrayEntry entry)
{
    return value_deref(*entry.slot);
}

ALWAYS_INLINE ArrayKey entry_key(ArrayEntry entry)
{
    if (entry.stride == sizeof(Bucket))
        return bucket_key((const Bucket *)entry.slot);
    ptrdiff_t index = entry.slot - ((const VectorArray *)entry.array)->values;
    return array_is_record(entry.array) ? key_of_name(record_shape(entry.array)->keys[index])
                                        : key_of_int(entry.array->first_key + index);
}

/*
 * Recursion marks, for code that descends into nested arrays. array_enter is false if the array is
 * being visited already; otherwise array_leave must follow. A copy does not inherit the mark.
 */

static inline bool array_enter(Array *array)
{
    if (array->header.flags & ARRAY_VISITING)
        return false;
    if (array->header.count > 0)
        array->header.flags |= ARRAY_VISITING;
    return true;
}

static inline void array_leave(Array *array)
{
    if (array->header.count > 0)
        array->header.flags &= (uint8_t)~ARRAY_VISITING;
}
