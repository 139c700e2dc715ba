/*
 * Up to fifteen bytes in two registers, the rest of them zero. Words of text differ in length
 * unpredictably, so copying them by cases mispredicts, and reading them back as words, as hashing and
 * comparing do, waits for the pieces to reach the cache. These make a short string without either.
 */
#pragma once

#include "vm/value/string.h"

typedef struct ShortText {
    unsigned __int128 bytes;
    size_t length;
} ShortText;

ALWAYS_INLINE ShortText short_text_of(const String *string)
{
    ShortWords words = string_short_words(string, string->length);
    return (ShortText){(unsigned __int128)words.high << 64 | words.low, string->length};
}

/* Of a part of a string, not empty. The sixteen bytes that end with it can be read, thanks to the header. */
ALWAYS_INLINE ShortText short_text_of_part(Span part)
{
    _Static_assert(offsetof(String, data) >= 16, "see above");
    const char *end = span_end(part);
    unsigned __int128 bytes = (unsigned __int128)bytes_load64(end - 8) << 64 | bytes_load64(end - 16);
    return (ShortText){bytes >> 8 * (16 - part.length), part.length};
}

ALWAYS_INLINE ShortText short_text_join(ShortText left, ShortText right)
{
    return (ShortText){left.bytes | right.bytes << 8 * left.length, left.length + right.length};
}

/* With its NUL, to a string that has the room. */
ALWAYS_INLINE String *short_text_store(String *string, ShortText text)
{
    uint64_t low = (uint64_t)text.bytes, high = (uint64_t)(text.bytes >> 64);
    memcpy(string->data + (text.length & 8), &high, sizeof(high));
    memcpy(string->data, &low, sizeof(low));
    string->length = (uint32_t)text.length;
    string->hash = 0;
    return string;
}

ALWAYS_INLINE String *short_text_to_string(ShortText text)
{
    return short_text_store(counted_alloc(HEAP_STRING, SHORT_TEXT_LONGEST + STRING_OVERHEAD), text);
}

/* string_of_span, for a part of a string. */
ALWAYS_INLINE String *string_of_part(Span part)
{
    if (part.length - 2 > SHORT_TEXT_LONGEST - 2)
        return string_of_span(part);
    return short_text_store(counted_alloc(HEAP_STRING, (part.length | 7) + STRING_OVERHEAD),
                            short_text_of_part(part));
}
/* "00", "01" and so on. */
extern const char digit_pairs[201];

/* Splits into two numbers of four digits, four of two, then eight of one, all side by side in a word. */
ALWAYS_INLINE uint64_t eight_digits(uint32_t number)
{
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007FU;
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000FU;
    return tens | (twos - tens * 10) << 8 | 0x3030303030303030U;
}

ALWAYS_INLINE uint32_t four_digits(uint32_t number)
{
    uint16_t high, low;
    memcpy(&high, digit_pairs + (size_t)(number / 100) * 2, sizeof(high));
    memcpy(&low, digit_pairs + (size_t)(number % 100) * 2, sizeof(low));
    return high | (uint32_t)low << 16;
}

ALWAYS_INLINE ShortText without_leading_zeroes(uint64_t digits, size_t count)
{
    uint64_t last = (uint64_t)1 << 8 * (count - 1);
    size_t zeroes = (size_t)__builtin_ctzll((digits & 0x0F0F0F0F0F0F0F0FU) | last) / 8;
    return (ShortText){digits >> 8 * zeroes, count - zeroes};
}

ALWAYS_INLINE bool is_short_number(int64_t number)
{
    return (uint64_t)number < 100000000;
}

ALWAYS_INLINE ShortText short_text_of_number(int64_t number)
{
    return number < 10000 ? without_leading_zeroes(four_digits((uint32_t)number), 4)
                          : without_leading_zeroes(eight_digits((uint32_t)number), 8);
}

/* As string_append, and faster where the tail is short. */
String *string_append_string(String *string, const String *tail);
String *string_append_int(String *string, int64_t number);
