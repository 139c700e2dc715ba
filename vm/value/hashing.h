/*
 * The hash of a string mixes all bytes but the last by wide multiplies, a short run as two words filled with
 * zeroes. The last byte is only added, so that keys which count up fall next to each other in a big table.
 *
 * Secrets that each process draws go into both factors, so that nobody can choose keys that collide. For
 * short runs they are scaled by the length: the one-byte strings carry their hashes as static data.
 * No hash may be saved or shown.
 */
#pragma once

#include "vm/value/string.h"

typedef struct HashSecrets {
    uint64_t first, second;    /* for strings */
    uint64_t mask, multiplier; /* for integers */
} HashSecrets;

extern HashSecrets hash_secrets __attribute__((visibility("hidden")));

/* Macros, so that they can initialize static data. */
#define HASH_PRESENT 0x80000000U
#define HASH_PRODUCT(a, b) ((unsigned __int128)((a) ^ 0x9E3779B97F4A7C15U) * ((b) ^ 0xD6E8FEB86659FD93U))
/* Adding the inputs back keeps a zero factor from erasing the other one. */
#define HASH_MIX(a, b) (((uint64_t)HASH_PRODUCT(a, b) ^ (uint64_t)(HASH_PRODUCT(a, b) >> 64)) + (a) + (b))
#define HASH_FINISH(state, last_byte) (((uint32_t)((state) ^ (state) >> 32) + (last_byte)) | HASH_PRESENT)

ALWAYS_INLINE uint64_t hash_mix_short(ShortWords words, size_t length)
{
    return HASH_MIX(words.low ^ length * hash_secrets.first, words.high ^ length * hash_secrets.second);
}

/* Whether it has a last byte, and what comes before that fits two words. */
ALWAYS_INLINE bool string_has_short_stem(const String *string)
{
    return (size_t)string->length - 1 <= SHORT_TEXT_LONGEST;
}

/* Of such a string, whose words without its last byte are `stem`. */
ALWAYS_INLINE uint32_t string_hash_from_stem(const String *string, ShortWords stem)
{
    size_t last = (size_t)string->length - 1;
    uint64_t state = hash_mix_short(stem, last);
    return ((String *)string)->hash = HASH_FINISH(state, (unsigned char)string->data[last]);
}
