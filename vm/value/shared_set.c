#include "vm/value/shared_set.h"

#include <stdlib.h>

enum { SMALLEST_TABLE = 512, REMOVED = 1 };

static bool is_taken(uint64_t slot)
{
    return slot >> SHARED_ADDRESS_BITS;
}

static uint64_t slot_at(const SharedTable *table, size_t at)
{
    return atomic_load_explicit(&table->slots[at & table->mask], memory_order_relaxed);
}

static void insert(SharedTable *table, void *member, uint32_t hash)
{
    size_t at = hash;
    while (is_taken(slot_at(table, at)))
        at++;
    table->used += !slot_at(table, at);
    table->count++;
    atomic_store_explicit(&table->slots[at & table->mask],
                          shared_tag(hash) << SHARED_ADDRESS_BITS | (uintptr_t)member, memory_order_release);
}

/* A table is at most half used. A new one starts at under a quarter, so rebuilding costs O(1) a member. */
static SharedTable *table_with_room(SharedSet *set, MemberHash *hash_of)
{
    SharedTable *old = atomic_load_explicit(&set->table, memory_order_relaxed);
    if (old && old->used <= old->mask / 2)
        return old;
    size_t size = SMALLEST_TABLE;
    while (old && size <= old->count * 4)
        size *= 2;
    SharedTable *table = checked_calloc(1, sizeof(SharedTable) + size * sizeof(table->slots[0]));
    table->mask = size - 1;
    table->replaced = old;
    size_t position = 0;
    for (void *member; (member = shared_set_next(set, &position));)
        insert(table, member, hash_of(member));
    atomic_store_explicit(&set->table, table, memory_order_release);
    return table;
}

void shared_set_add(SharedSet *set, void *member, MemberHash *hash_of)
{
    insert(table_with_room(set, hash_of), member, hash_of(member));
}

void shared_set_remove(SharedSet *set, const void *member, uint32_t hash)
{
    SharedTable *table = set->table;
    size_t at = hash;
    while (shared_member(slot_at(table, at)) != member)
        at++;
    table->slots[at & table->mask] = REMOVED;
    table->count--;
}

void *shared_set_next(const SharedSet *set, size_t *position)
{
    const SharedTable *table = atomic_load_explicit(&set->table, memory_order_relaxed);
    while (table && *position <= table->mask) {
        uint64_t slot = slot_at(table, (*position)++);
        if (is_taken(slot))
            return shared_member(slot);
    }
    return NULL;
}

void shared_set_take_replaced(SharedSet *set, SharedTable **list)
{
    SharedTable *table = set->table;
    while (table && table->replaced) {
        SharedTable *old = table->replaced;
        table->replaced = old->replaced;
        old->replaced = *list;
        *list = old;
    }
}

void shared_tables_free(SharedTable *list)
{
    for (SharedTable *next; list; list = next) {
        next = list->replaced;
        free(list);
    }
}
