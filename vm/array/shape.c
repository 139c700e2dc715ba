/*
 * The registry of shapes: chains by a hash of the key list, which grow at their heads.
 * The hash is built key by key, so a transition finds its target without the prefixes having to exist.
 */
#include "vm/array/shape.h"

#include "vm/array/key.h"
#include "vm/request/stale_code.h"

#include <pthread.h>

/* Transitions can multiply beyond any bound, so they stop first and leave room for literals. */
enum { CHAIN_COUNT = 4096, MAX_SHAPES_BY_TRANSITION = 16384, MAX_SHAPES_BY_LITERAL = 65536 };

static _Atomic(const Shape *) chains[CHAIN_COUNT];
static _Atomic uint32_t shapes_left_for_transitions = MAX_SHAPES_BY_TRANSITION;
static _Atomic uint32_t shapes_left_for_literals = MAX_SHAPES_BY_LITERAL;
static pthread_mutex_t writer_lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t hash_with_key(uint64_t hash, const String *key)
{
    return hash_combine(hash, (uintptr_t)key);
}

static const Shape *first_in_chain(uint64_t hash)
{
    return atomic_load_explicit(&chains[hash % CHAIN_COUNT], memory_order_acquire);
}

static const Shape *find_shape(String *const *keys, uint32_t count, uint64_t hash)
{
    for (const Shape *shape = first_in_chain(hash); shape; shape = shape->next_in_registry) {
        if (shape->keys_hash == hash && shape->count == count &&
            !memcmp(shape->keys, keys, count * sizeof(String *)))
            return shape;
    }
    return NULL;
}

static bool keys_suit_record(String *const *keys, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!string_is_interned(keys[i]) || !key_of_string(keys[i]).string)
            return false;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (keys[earlier] == keys[i])
                return false;
        }
    }
    return true;
}

static Shape *new_shape(String *const *keys, uint32_t count, uint64_t hash)
{
    uint32_t table_size = 16;
    while (table_size < 4 * count)
        table_size *= 2;
    Shape *shape = low_alloc(sizeof(Shape) + count * sizeof(String *) + table_size);
    uint8_t *table = (uint8_t *)(shape->keys + count);
    shape->count = count;
    shape->mask = table_size - 1;
    shape->table = table;
    shape->keys_hash = hash;
    for (uint32_t i = 0; i < count; i++) {
        shape->keys[i] = keys[i];
        uint32_t at = keys[i]->hash;
        while (table[at & shape->mask])
            at++;
        table[at & shape->mask] = (uint8_t)(i + 1);
    }
    return shape;
}

static const Shape *find_or_register(String *const *keys, uint32_t count, uint64_t hash,
                                     _Atomic uint32_t *allowance)
{
    const Shape *found = find_shape(keys, count, hash);
    if (found || !*allowance || !keys_suit_record(keys, count))
        return found;
    pthread_mutex_lock(&writer_lock);
    found = find_shape(keys, count, hash);
    if (!found && *allowance) {
        --*allowance;
        Shape *shape = new_shape(keys, count, hash);
        shape->allowance = allowance;
        shape->next_in_registry = first_in_chain(hash);
        atomic_store_explicit(&chains[hash % CHAIN_COUNT], shape, memory_order_release);
        found = shape;
    }
    pthread_mutex_unlock(&writer_lock);
    return found;
}

static uint64_t hash_keys(String *const *keys, uint32_t count)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
        hash = hash_with_key(hash, keys[i]);
    return hash;
}

const Shape *shape_for_keys(String *const *interned_keys, uint32_t count)
{
    if (count == 0 || count > SHAPE_MAX_KEYS)
        return NULL;
    return find_or_register(interned_keys, count, hash_keys(interned_keys, count), &shapes_left_for_literals);
}

const Shape *shape_find(String *const *interned_keys, uint32_t count)
{
    return find_shape(interned_keys, count, hash_keys(interned_keys, count));
}

static NOINLINE const Shape *take_new_transition(const Shape *from, String *key, uint64_t hash)
{
    String *keys[SHAPE_MAX_KEYS];
    uint32_t count = from ? from->count : 0;
    if (count == SHAPE_MAX_KEYS)
        return NULL;
    if (from)
        memcpy(keys, from->keys, count * sizeof(String *));
    keys[count] = key;
    Shape *to = (Shape *)find_or_register(keys, count + 1, hash, &shapes_left_for_transitions);
    if (to && from) {
        const Shape *none = NULL;
        atomic_store(&to->parent, from);
        atomic_compare_exchange_strong(&((Shape *)from)->first_child, &none, to);
    }
    return to;
}

const Shape *shape_with_key(const Shape *shape, String *interned_key)
{
    uint32_t count = shape ? shape->count : 0;
    const Shape *child = shape ? atomic_load_explicit(&shape->first_child, memory_order_acquire) : NULL;
    if (child && child->keys[count] == interned_key)
        return child;
    uint64_t hash = hash_with_key(shape ? shape->keys_hash : 0, interned_key);
    for (child = first_in_chain(hash); child; child = child->next_in_registry) {
        if (child->count == count + 1 && child->keys[count] == interned_key &&
            atomic_load_explicit(&child->parent, memory_order_relaxed) == shape)
            return child;
    }
    return take_new_transition(shape, interned_key, hash);
}

int32_t shape_index_by_bytes(const Shape *shape, const String *key)
{
    uint32_t hash = string_hash(key);
    for (uint32_t at = hash;; at++) {
        int32_t index = shape->table[at & shape->mask] - 1;
        if (index == SHAPE_NO_INDEX ||
            (shape->keys[index]->hash == hash && string_equal(shape->keys[index], key)))
            return index;
    }
}

/* Stale code */

/* Then so have its children, and no request has a record of any of them. */
static bool has_dead_key(const Shape *shape)
{
    for (uint32_t i = 0; i < shape->count; i++) {
        if (string_is_dead(shape->keys[i]))
            return true;
    }
    return false;
}

static void detach_from_chain(_Atomic(const Shape *) *link, StaleCode *stale)
{
    for (Shape *shape; (shape = (Shape *)*link);) {
        if (has_dead_key(shape)) {
            *link = shape->next_in_registry;
            ++*shape->allowance;
            vec_push(NULL, &stale->shapes, shape);
            map_set_word(&stale->members, (uintptr_t)shape, shape);
            continue;
        }
        const Shape *child = shape->first_child;
        if (child && has_dead_key(child))
            shape->first_child = NULL;
        link = &shape->next_in_registry;
    }
}

void shapes_detach_stale(StaleCode *stale)
{
    pthread_mutex_lock(&writer_lock);
    for (size_t i = 0; i < CHAIN_COUNT; i++)
        detach_from_chain(&chains[i], stale);
    pthread_mutex_unlock(&writer_lock);
}
