/* Copying, comparing and hashing runs of bytes, most of which are too short to be worth a call. */
#pragma once

#include "base/base.h"

ALWAYS_INLINE uint64_t bytes_load64(const char *from)
{
    uint64_t word;
    memcpy(&word, from, sizeof(word));
    return word;
}

ALWAYS_INLINE uint32_t bytes_load32(const char *from)
{
    uint32_t word;
    memcpy(&word, from, sizeof(word));
    return word;
}

/* memcpy. A short run is two moves that overlap in the middle. */
ALWAYS_INLINE void bytes_copy(char *to, const char *from, size_t length)
{
    if (length > 16) {
        if (length > 32) {
            memcpy(to, from, length);
            return;
        }
        memcpy(to, from, 16);
        memcpy(to + length - 16, from + length - 16, 16);
    } else if (length >= 8) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else if (length >= 4) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else if (length) {
        to[0] = from[0];
        to[length / 2] = from[length / 2];
        to[length - 1] = from[length - 1];
    }
}

ALWAYS_INLINE bool bytes_equal(const char *a, const char *b, size_t length)
{
    if (length > 16)
        return memcmp(a, b, length) == 0;
    if (length >= 8)
        return !((bytes_load64(a) ^ bytes_load64(b)) |
                 (bytes_load64(a + length - 8) ^ bytes_load64(b + length - 8)));
    if (length >= 4)
        return !((bytes_load32(a) ^ bytes_load32(b)) |
                 (bytes_load32(a + length - 4) ^ bytes_load32(b + length - 4)));
    return !length || !((a[0] ^ b[0]) | (a[length / 2] ^ b[length / 2]) | (a[length - 1] ^ b[length - 1]));
}

/* The hash that a String of these bytes has. Never zero. */
uint32_t bytes_hash(Span bytes) __attribute__((pure));
/* Byte order, then length: -1, 0 or 1. The second ignores ASCII case. */
int bytes_compare(Span a, Span b) __attribute__((pure));
int bytes_compare_folded(Span a, Span b) __attribute__((pure));
