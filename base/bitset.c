#include "base/bitset.h"

void bitset_copy(BitSet to, BitSet from)
{
    memcpy(to.words, from.words, to.word_count * sizeof(uint64_t));
}

bool bitset_union(BitSet to, BitSet from)
{
    uint64_t added = 0;
    for (uint32_t i = 0; i < to.word_count; i++) {
        added |= from.words[i] & ~to.words[i];
        to.words[i] |= from.words[i];
    }
    return added != 0;
}

int32_t bitset_next(BitSet set, int32_t from)
{
    uint64_t mask = UINT64_MAX << (from % 64);
    for (uint32_t i = (uint32_t)from / 64; i < set.word_count; i++, mask = UINT64_MAX) {
        if (set.words[i] & mask)
            return (int32_t)(i * 64) + __builtin_ctzll(set.words[i] & mask);
    }
    return BITSET_END;
}
