#include "vm/value/bytes.h"

#include "vm/value/hashing.h"
#include "vm/value/string.h"

#include <errno.h>
#include <unistd.h>

#define EMPTY_HASH HASH_PRESENT

#define STATIC_STRING(length, byte) \
    { \
        {UNCOUNTED, HEAP_STRING, 0, STRING_INTERNED | ((byte) < 0x80 ? STRING_VALID_UTF8 : 0)}, length, \
            (length) ? HASH_FINISH(HASH_MIX(0U, 0U), byte) : EMPTY_HASH, \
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

HashSecrets hash_secrets;

__attribute__((constructor(101))) static void draw_secrets(void)
{
    if (getentropy(&hash_secrets, sizeof(hash_secrets)) != 0)
        panic("the system has no random numbers: %s", strerror(errno));
}

/* Fewer than eight bytes, then zeroes, by loads that may overlap. */
ALWAYS_INLINE uint64_t load_short(const char *data, size_t length)
{
    if (length >= 4)
        return bytes_load32(data) | (uint64_t)bytes_load32(data + length - 4) << (length - 4) * 8;
    const unsigned char *bytes = (const unsigned char *)data;
    return length ? bytes[0] | bytes[length / 2] << length / 2 * 8 | bytes[length - 1] << (length - 1) * 8
                  : 0;
}

static uint64_t mix_bytes(const char *data, size_t length)
{
    if (length < 8)
        return hash_mix_short((ShortWords){load_short(data, length)}, length);
    if (length <= SHORT_TEXT_LONGEST)
        return hash_mix_short((ShortWords){bytes_load64(data), load_short(data + 8, length - 8)}, length);
    uint64_t state = length * hash_secrets.second;
    const char *last = data + length - 16;
    for (; data < last; data += 16)
        state = HASH_MIX(bytes_load64(data) ^ hash_secrets.first, bytes_load64(data + 8) ^ state);
    return HASH_MIX(bytes_load64(last) ^ hash_secrets.first, bytes_load64(last + 8) ^ state);
}

uint32_t bytes_hash(Span bytes)
{
    if (!bytes.length)
        return EMPTY_HASH;
    uint64_t state = mix_bytes(bytes.data, bytes.length - 1);
    return HASH_FINISH(state, (unsigned char)bytes.data[bytes.length - 1]);
}

uint32_t string_compute_hash(const String *string)
{
    if (string_has_short_stem(string))
        return string_hash_from_stem(string, string_short_words(string, string->length - 1));
    return ((String *)string)->hash = bytes_hash(string_span(string));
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
