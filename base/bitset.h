/* Fixed-size sets of small integers, in an arena. Sets that meet in one call have the same size. */
#pragma once

#include "base/arena.h"

typedef struct BitSet {
    uint64_t *words;
    uint32_t word_count;
} BitSet;

enum { BITSET_END = -1 };

static inline BitSet bitset_new(Arena *arena, size_t bit_count)
{
    uint32_t word_count = (uint32_t)((bit_count + 63) / 64);
    return (BitSet){arena_array(arena, uint64_t, word_count), word_count};
}

static inline bool bitset_has(BitSet set, size_t bit)
{
    return (set.words[bit / 64] >> (bit % 64)) & 1;
}

static inline void bitset_add(BitSet set, size_t bit)
{
    set.words[bit / 64] |= (uint64_t)1 << (bit % 64);
}

static inline void bitset_remove(BitSet set, size_t bit)
{
    set.words[bit / 64] &= ~((uint64_t)1 << (bit % 64));
}

void bitset_copy(BitSet to, BitSet from);
/* Tells whether `to` changed. */
bool bitset_union(BitSet to, BitSet from);
/* The first member at or after `from`, or BITSET_END. */
int32_t bitset_next(BitSet set, int32_t from);

#define bitset_each(bit, set) \
    for (int32_t bit = bitset_next(set, 0); /* NOLINT(bugprone-macro-parentheses): a name */ \
         (bit) != BITSET_END; (bit) = bitset_next(set, (bit) + 1))
