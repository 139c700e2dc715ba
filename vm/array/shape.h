/*
 * Shapes: the ordered string keys that records share. A shape is immutable, lives in low memory as
 * long as all its keys do, and is the only one with its keys. All of this is thread-safe, and finding
 * a shape that exists takes no lock.
 */
#pragma once

#include "vm/value/string.h"

enum { SHAPE_MAX_KEYS = 48, SHAPE_NO_INDEX = -1 };

struct Shape {
    uint32_t count;
    uint32_t mask;        /* of `table` */
    const uint8_t *table; /* open addressing by hash: a key's index plus one, or zero */
    uint64_t keys_hash;
    _Atomic uint32_t *allowance; /* that it counts against */
    _Atomic(const Shape *) next_in_registry;
    _Atomic(const Shape *) parent;      /* without the last key, once a transition came from there */
    _Atomic(const Shape *) first_child; /* the first transition taken from here */
    String *keys[];                     /* interned, distinct and not integer-like */
};

/* NULL if the keys cannot make a record (none, too many, repeated, integer-like), or shapes ran out. */
const Shape *shape_for_keys(String *const *interned_keys, uint32_t count);
/* Never makes one, so the keys may come from input. */
const Shape *shape_find(String *const *interned_keys, uint32_t count);
/* The shape with one more key, which is new to it; `shape` is NULL for the first. NULL past the caps. */
const Shape *shape_with_key(const Shape *shape, String *interned_key);

int32_t shape_index_by_bytes(const Shape *shape, const String *key);

/* The index of any string among the keys, or SHAPE_NO_INDEX. */
ALWAYS_INLINE int32_t shape_index_of(const Shape *shape, const String *key)
{
    if (UNLIKELY(!string_is_interned(key)))
        return shape_index_by_bytes(shape, key);
    for (uint32_t at = key->hash;; at++) {
        int32_t index = shape->table[at & shape->mask] - 1;
        if (index == SHAPE_NO_INDEX || LIKELY(shape->keys[index] == key))
            return index;
    }
}
