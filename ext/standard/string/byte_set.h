/* Sets of bytes. */
#pragma once

#include "base/chars.h"

/* A zeroed ByteSet is empty. */
typedef struct ByteSet {
    uint64_t words[4];
} ByteSet;

static inline void byte_set_add(ByteSet *set, char c)
{
    set->words[(unsigned char)c >> 6] |= UINT64_C(1) << (c & 63);
}

static inline bool byte_set_has(const ByteSet *set, char c)
{
    return set->words[(unsigned char)c >> 6] >> (c & 63) & 1;
}

static inline ByteSet byte_set_of(Span members)
{
    ByteSet set = {0};
    for (size_t i = 0; i < members.length; i++)
        byte_set_add(&set, members.data[i]);
    return set;
}

/* The set that a list such as "a..z_" means to trim and its kin; warns about a malformed range. */
ByteSet byte_set_of_ranges(Span list);
