/*
 * A set of pointers that readers search without a lock, while one writer at a time changes it. A zeroed
 * one is empty. It uses open addressing, and a slot has some of the hash above the address, so that a
 * search looks at few members but the right one. A table that fills up is replaced, and is kept for the
 * readers still in it until its owner knows that there are none.
 */
#pragma once

#include "base/base.h"

#include <stdatomic.h>

typedef struct SharedTable {
    size_t mask;
    size_t count, used; /* members, and those plus the slots of removed ones */
    struct SharedTable *replaced;
    _Atomic uint64_t slots[];
} SharedTable;

typedef struct SharedSet {
    _Atomic(SharedTable *) table;
} SharedSet;

typedef uint32_t MemberHash(const void *member);

enum { SHARED_ADDRESS_BITS = 48, SHARED_TAG_BITS = 16 };

/* Never zero, which marks a slot whose member was removed. */
static inline uint64_t shared_tag(uint32_t hash)
{
    return hash >> SHARED_TAG_BITS | 1;
}

static inline void *shared_member(uint64_t slot)
{
    return (void *)(slot << SHARED_TAG_BITS >> SHARED_TAG_BITS); // NOLINT(performance-no-int-to-ptr)
}

ALWAYS_INLINE void *shared_set_find(const SharedSet *set, uint32_t hash,
                                    bool (*matches)(const void *member, Span key), Span key)
{
    const SharedTable *table = atomic_load_explicit(&set->table, memory_order_acquire);
    for (size_t at = hash; table; at++) {
        uint64_t slot = atomic_load_explicit(&table->slots[at & table->mask], memory_order_acquire);
        if (!slot || (slot >> SHARED_ADDRESS_BITS == shared_tag(hash) && matches(shared_member(slot), key)))
            return shared_member(slot);
    }
    return NULL;
}

/* The rest is for the writer. */

void shared_set_add(SharedSet *set, void *member, MemberHash *hash_of);
void shared_set_remove(SharedSet *set, const void *member, uint32_t hash);
/* The first member from *position on, which starts at zero; or NULL. Members may be removed meanwhile. */
void *shared_set_next(const SharedSet *set, size_t *position);
/* Moves the tables that have been replaced to the front of the list, which shared_tables_free takes. */
void shared_set_take_replaced(SharedSet *set, SharedTable **list);
void shared_tables_free(SharedTable *list);
