#include "vm/value/bytes.h"

#include "vm/value/string.h"

/*
 * The hash reads a short string as two words that may overlap, and mixes them with one wide multiply.
 * It is fixed, because the one-byte strings carry theirs as static data.
 */
#define MIX_A 0x9E3779B97F4A7C15U
#define MIX_B 0xD6E8FEB86659FD93U
#define HASH_PRESENT 0x80000000U
#define TINY_HASH(length, first, middle, last) \
    ((uint32_t)((((uint64_t)(length) << 24 | (first) << 16 | (middle) << 8 | (last)) * MIX_A) >> 32) | \
     HASH_PRESENT)

#define STATIC_STRING(length, byte) \
    { \
        {UNCOUNTED, HEAP_STRING, 0, STRING_INTERNED | ((byte) < 0x80 ? STRING_VALID_UTF8 : 0)}, length, \
            TINY_HASH(length, byte, byte, byte), \
        { \
            (char)(byte) \
        } \
    }
#define STRINGS_4(n) \
    STATIC_STRING(1, n), STATIC_STRING(1, (n) + 1), STATIC_STRING(1, (n) + 2), STATIC_STRING(1, (n) + 3)
#define STRINGS_16(n) STRINGS_4(n), STRINGS_4((n) + 4), STRINGS_4((n) + 8), STRINGS_4((n) + 12)
#define STRINGS_64(n) STRINGS_16(n), STRINGS_16((n) + 16), STRINGS_16((n) + 32), STRINGS_16((n) + 48)

const ByteString byte_strings[256] = {STRINGS_64(0), STRINGS_64(64), STRINGS_64(128), STRINGS_64(192)};
const ByteString empty_string = STATIC_STRING(0, 0);

/* Adding the inputs back keeps a zero factor from erasing the other one. */
ALWAYS_INLINE uint64_t mix(uint64_t a, uint64_t b)
{
    unsigned __int128 product = (unsigned __int128)(a ^ MIX_A) * (b ^ MIX_B);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) + a + b;
}

ALWAYS_INLINE uint32_t hash_of(const char *data, size_t length)
{
    uint64_t state = length * MIX_B;
    if (length >= 8) {
        const char *end = data + length;
        for (; end - data > 16; data += 16)
            state = mix(bytes_load64(data), bytes_load64(data + 8) ^ state);
        state = mix(bytes_load64(length > 16 ? end - 16 : data), bytes_load64(end - 8) ^ state);
    } else if (length >= 4) {
        state = mix(bytes_load32(data), bytes_load32(data + length - 4) ^ state);
    } else {
        const unsigned char *bytes = (const unsigned char *)data;
        return length ? TINY_HASH(length, bytes[0], bytes[length / 2], bytes[length - 1]) : empty_string.hash;
    }
    return (uint32_t)(state ^ state >> 32) | HASH_PRESENT;
}

uint32_t bytes_hash(Span bytes)
{
    return hash_of(bytes.data, bytes.length);
}

uint32_t string_compute_hash(const String *string)
{
    return ((String *)string)->hash = hash_of(string->data, string->length);
}

static int compare_lengths(Span a, Span b)
{
    return (a.length > b.length) - (a.length < b.length);
}

int bytes_compare(Span a, Span b)
{
    size_t common = MIN(a.length, b.length);
    if (!common)
        return compare_lengths(a, b);
    int order = (unsigned char)a.data[0] - (unsigned char)b.data[0];
    if (!order)
        order = memcmp(a.data, b.data, common);
    return order ? (order > 0) - (order < 0) : compare_lengths(a, b);
}

int bytes_compare_folded(Span a, Span b)
{
    for (size_t i = 0; i < MIN(a.length, b.length); i++) {
        unsigned char left = (unsigned char)ascii_lower(a.data[i]);
        unsigned char right = (unsigned char)ascii_lower(b.data[i]);
        if (left != right)
            return left < right ? -1 : 1;
    }
    return compare_lengths(a, b);
}
