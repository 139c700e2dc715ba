/* The blocks behind the layouts: what the files of vm/array share, and the heap needs. */
#pragma once

#include "vm/array/array.h"
#include "vm/value/hashing.h"

/* The next free key of a hash that never had an integer one; an append then uses zero. */
#define NO_NEXT_KEY INT64_MIN

enum { HASH_FIRST_CAPACITY = 8 };

ALWAYS_INLINE Value *vector_values(const Array *array)
{
    return ((VectorArray *)array)->values;
}

ALWAYS_INLINE HashArray *as_hash(const Array *array)
{
    return (HashArray *)array;
}

/*
 * Chains. The bits of a hash under the table's mask choose a head, and those of a link hold a position.
 * Each bit of a link above the mask says that no hash in the rest of the chain has that bit. Every hash has
 * HASH_PRESENT, so a link of all ones ends a chain.
 *
 * One test thus stops at the end and turns away nearly every missing key. Without it, a third of those
 * would cost a mispredicted branch and a bucket's cache miss. A removal leaves the links before it as they
 * were: they then say less than they could, which is safe.
 */

ALWAYS_INLINE ChainLink *hash_head(const HashArray *hash, uint32_t key_hash)
{
    return (ChainLink *)(hash->buckets + hash->array.capacity) + (key_hash & hash->mask);
}

ALWAYS_INLINE bool chain_may_hold(const HashArray *hash, ChainLink link, uint32_t key_hash)
{
    return !(link.bits & key_hash & ~hash->mask);
}

ALWAYS_INLINE Bucket *chain_bucket(const HashArray *hash, ChainLink link)
{
    return (Bucket *)&hash->buckets[link.bits & hash->mask];
}

ALWAYS_INLINE Bucket *chain_candidate(const HashArray *hash, ChainLink link, uint32_t key_hash)
{
    return chain_may_hold(hash, link, key_hash) ? chain_bucket(hash, link) : NULL;
}

ALWAYS_INLINE bool hash_surely_lacks(const HashArray *hash, uint32_t key_hash)
{
    return !chain_may_hold(hash, *hash_head(hash, key_hash), key_hash);
}

/* The mask comes apart, so that a loop need not load it again after each store. */
ALWAYS_INLINE void chain_prepend(ChainLink *head, uint32_t mask, Bucket *bucket, ArrayPosition position,
                                 uint32_t key_hash)
{
    bucket->next = *head;
    head->bits = (head->bits & ~(key_hash | mask)) | position;
}

/* Visits the buckets that may have this hash. */
// NOLINTBEGIN(bugprone-macro-parentheses): `bucket` is a name
#define chain_each(bucket, hash, first, key_hash) \
    for (Bucket *bucket = chain_candidate(hash, first, key_hash); bucket; \
         bucket = chain_candidate(hash, bucket->next, key_hash))
// NOLINTEND(bugprone-macro-parentheses)

/* Runs of neighbouring keys keep neighbouring heads, and where a run lies is a secret. */
ALWAYS_INLINE uint32_t scatter_int_key(int64_t key)
{
    unsigned __int128 product =
        (unsigned __int128)((uint64_t)key >> 6 ^ hash_secrets.mask) * hash_secrets.multiplier;
    /* The second product makes the spread as good for an unlucky secret as for any other. */
    uint64_t mixed = ((uint64_t)product ^ (uint64_t)(product >> 64)) * 0x9E3779B97F4A7C15U;
    return (uint32_t)key + (uint32_t)(mixed >> 32);
}

/*
 * A key whose magnitude can index the heads is its own hash, and so is any small one. At most two of those
 * share a head, unless the table is tiny. Compiled code knows this.
 */
enum { LEAST_OWN_HASH_BOUND = 63 };

ALWAYS_INLINE bool is_own_hash(const HashArray *hash, int64_t key)
{
    return (uint64_t)(key ^ key >> 63) <= (hash->mask | LEAST_OWN_HASH_BOUND);
}

ALWAYS_INLINE uint32_t int_key_hash(const HashArray *hash, int64_t key)
{
    return (LIKELY(is_own_hash(hash, key)) ? (uint32_t)key : scatter_int_key(key)) | HASH_PRESENT;
}

ALWAYS_INLINE uint32_t bucket_hash(const HashArray *hash, const Bucket *bucket)
{
    return bucket->hash ? bucket->hash : int_key_hash(hash, bucket->key.integer);
}

/* Keys often count up from some number, and then this is the key's position. Compiled code guesses so too. */
ALWAYS_INLINE uint64_t hash_counted_position(const HashArray *hash, int64_t key)
{
    return (uint64_t)key - (uint64_t)hash->buckets[0].key.integer;
}

ALWAYS_INLINE Bucket *hash_find_int(const HashArray *hash, int64_t key)
{
    if (!is_own_hash(hash, key) && hash->used) {
        uint64_t guess = hash_counted_position(hash, key);
        Bucket *bucket = (Bucket *)&hash->buckets[guess < hash->used ? guess : 0];
        if (bucket->key.integer == key && !bucket->hash && bucket->value.type != TYPE_UNDEF)
            return bucket;
    }
    uint32_t key_hash = int_key_hash(hash, key);
    chain_each(bucket, hash, *hash_head(hash, key_hash), key_hash) {
        if (LIKELY(bucket->key.integer == key && !bucket->hash))
            return bucket;
    }
    return NULL;
}

/*
 * Whether a key is first in its chain is anybody's guess, and a wrong one wastes the lookups that the
 * processor has begun meanwhile. So the first step is taken without a branch.
 */
ALWAYS_INLINE ChainLink chain_start(const HashArray *hash, uint32_t key_hash)
{
    ChainLink head = *hash_head(hash, key_hash);
    if (!chain_may_hold(hash, head, key_hash))
        return head;
    const Bucket *first = chain_bucket(hash, head);
    return (ChainLink){head.bits ^ ((head.bits ^ first->next.bits) & -(uint32_t)(first->hash != key_hash))};
}

/* The words that are hashed serve to compare, too: with equal hashes and stems, the last bytes are equal. */
ALWAYS_INLINE Bucket *hash_find_short_name(const HashArray *hash, const String *key)
{
    uint32_t length = key->length;
    ShortWords stem = string_short_words(key, length - 1);
    uint32_t key_hash = key->hash ? key->hash : string_hash_from_stem(key, stem);
    chain_each(bucket, hash, chain_start(hash, key_hash), key_hash) {
        if (UNLIKELY(bucket->hash != key_hash || bucket->key.string->length != length))
            continue;
        ShortWords other = string_short_words(bucket->key.string, length - 1);
        if (LIKELY(!((stem.low ^ other.low) | (stem.high ^ other.high))))
            return bucket;
    }
    return NULL;
}

ALWAYS_INLINE Bucket *hash_find_name(const HashArray *hash, const String *key)
{
    uint32_t key_hash = string_hash(key);
    chain_each(bucket, hash, chain_start(hash, key_hash), key_hash) {
        if (LIKELY(bucket->hash == key_hash) && string_equal(bucket->key.string, key))
            return bucket;
    }
    return NULL;
}

ALWAYS_INLINE Bucket *hash_add_bucket(HashArray *hash, uint32_t key_hash)
{
    ArrayPosition position = hash->used++;
    hash->array.count++;
    Bucket *bucket = &hash->buckets[position];
    chain_prepend(hash_head(hash, key_hash), hash->mask, bucket, position, key_hash);
    return bucket;
}

ALWAYS_INLINE int64_t next_key_after(int64_t next_key, int64_t added)
{
    return added >= next_key ? added + (added < INT64_MAX) : next_key;
}

/* These add a missing key to a hash that has room. The caller stores the value. */

ALWAYS_INLINE Value *hash_add_int(HashArray *hash, int64_t key)
{
    Bucket *bucket = hash_add_bucket(hash, int_key_hash(hash, key));
    bucket->key.integer = key;
    bucket->hash = 0;
    hash->next_key = next_key_after(hash->next_key, key);
    return &bucket->value;
}

ALWAYS_INLINE Value *hash_add_hashed_name(HashArray *hash, String *key, uint32_t key_hash)
{
    Bucket *bucket = hash_add_bucket(hash, key_hash);
    bucket->key.string = string_retain(key);
    bucket->hash = key_hash;
    return &bucket->value;
}

ALWAYS_INLINE Value *hash_add_name(HashArray *hash, String *key)
{
    return hash_add_hashed_name(hash, key, string_hash(key));
}

ALWAYS_INLINE Value *hash_add(HashArray *hash, ArrayKey key)
{
    return key.string ? hash_add_name(hash, key.string) : hash_add_int(hash, key.integer);
}

/* A reference through which the array holds itself stays one, or the copy would nest the original. */
ALWAYS_INLINE Value copy_element_of(const Array *array, Value value)
{
    if (UNLIKELY(value.type == TYPE_REF) && value.ref->value.type == TYPE_ARRAY &&
        value.ref->value.array == array)
        return value_retain(value);
    return value_copy_element(value);
}

/* storage.c */

size_t hash_block_size(const HashArray *hash);
/* These take an owner's share of the array, and give a sole-owned one with room for `extra` more. */
Array *vector_with_room(Array *array, size_t extra) __attribute__((returns_nonnull));
/* Converts any other layout. */
Array *hash_with_room(Array *array, size_t extra) __attribute__((returns_nonnull));
/* The number of elements before the position. */
uint32_t array_index_of_position(const Array *array, ArrayPosition position);
/* Frees a sole-owned array's block and keys, but not its values. */
void array_free_storage(Array *array);
/* For counted_destroy. */
void array_destroy(Array *array);

/* iterator.c: what becomes of the live iterators of an array with ARRAY_HAS_ITERATORS. */

ALWAYS_INLINE bool array_has_iterators(const Array *array)
{
    return UNLIKELY(array->header.flags & ARRAY_HAS_ITERATORS);
}

/* `from` is only compared, so it may have been freed. `to` is NULL if the array is gone. */
void iterators_follow_move(const Array *from, Array *to);
void iterators_follow_copy(const Array *original, Array *copy);
/* Before the gaps close. */
void iterators_follow_compaction(const Array *array);
/* For an array without gaps; one within the removed range goes to the first element after the change. */
void iterators_follow_splice(const Array *array, uint32_t offset, uint32_t removed, uint32_t inserted);
void iterators_clamp(const Array *array, ArrayPosition end);
