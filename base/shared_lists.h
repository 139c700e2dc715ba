/*
 * A pool of lists of 32-bit words, for lists that mostly begin as the one before them does.
 *
 * A list stores only its tail. It borrows the rest from an earlier list, which may borrow less from
 * one still earlier, so a read walks back until it meets the list that stores the item. The pool is
 * plain words with no pointers in it, and may be copied.
 */
#pragma once

#include "base/vec.h"

typedef struct SharedList {
    uint32_t start; /* in the pool */
} SharedList;

enum { SHARED_LIST_LENDER, SHARED_LIST_BORROWED, SHARED_LIST_HEADER };

typedef struct SharedListWriter {
    VEC(uint32_t) pool;
    VEC(uint32_t) last_items;
    SharedList last;
} SharedListWriter;

/* `items` are `count` things of four bytes each. */
SharedList shared_lists_add(Arena *arena, SharedListWriter *writer, const void *items, uint32_t count);

static inline const uint32_t *shared_list_item(const uint32_t *pool, SharedList list, uint32_t index)
{
    const uint32_t *header = pool + list.start;
    while (index < header[SHARED_LIST_BORROWED])
        header = pool + header[SHARED_LIST_LENDER];
    return header + SHARED_LIST_HEADER + (index - header[SHARED_LIST_BORROWED]);
}

/* Copies out the first `count` items. */
static inline void shared_list_copy(const uint32_t *pool, SharedList list, uint32_t count, void *items)
{
    for (uint32_t start = list.start; count; start = pool[start + SHARED_LIST_LENDER]) {
        uint32_t borrowed = pool[start + SHARED_LIST_BORROWED];
        if (borrowed < count) {
            memcpy((uint32_t *)items + borrowed, pool + start + SHARED_LIST_HEADER,
                   (count - borrowed) * sizeof(uint32_t));
            count = borrowed;
        }
    }
}
