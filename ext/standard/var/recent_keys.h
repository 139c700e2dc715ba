/* Documents repeat their keys. A reader that keeps the recent ones allocates and hashes each only once. */
#pragma once

#include "vm/value/string.h"

enum { RECENT_KEY_WORDS = 2, RECENT_KEY_COUNT = 64 * RECENT_KEY_WORDS };

/* Only `filled` must start as zeroes. */
typedef struct RecentKeys {
    uint64_t filled[RECENT_KEY_WORDS]; /* a bit for each key */
    String *keys[RECENT_KEY_COUNT];    /* owned */
} RecentKeys;

/* The bytes on either side of the text must be readable. */
ALWAYS_INLINE String *recent_key(RecentKeys *recent, Span text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t index =
        (text.length * 29 + bytes[0] * 11U + bytes[text.length / 2] * 5U + (bytes + text.length)[-1]) %
        RECENT_KEY_COUNT;
    bool is_filled = recent->filled[index / 64] >> index % 64 & 1;
    if (UNLIKELY(!is_filled || !string_equal_span(recent->keys[index], text))) {
        if (is_filled)
            string_release(recent->keys[index]);
        String *interned = string_find_interned_span(text);
        recent->keys[index] = interned ? interned : string_new(text);
        recent->filled[index / 64] |= UINT64_C(1) << index % 64;
    }
    return string_retain(recent->keys[index]);
}

static inline void recent_keys_release(RecentKeys *recent)
{
    for (size_t word = 0; word < RECENT_KEY_WORDS; word++) {
        for (uint64_t left = recent->filled[word]; left; left &= left - 1)
            string_release(recent->keys[word * 64 + (size_t)__builtin_ctzll(left)]);
    }
}
