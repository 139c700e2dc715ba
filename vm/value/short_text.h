/*
 * Up to fifteen bytes in two registers, the rest of them zero. Words of text differ in length
 * unpredictably, so copying them by cases mispredicts, and reading them back as words, as hashing and
 * comparing do, waits for the pieces to reach the cache. These make a short string without either.
 */
#pragma once

#include "vm/value/string.h"

enum { SHORT_TEXT_LONGEST = 15 };

typedef struct ShortText {
    unsigned __int128 bytes;
    size_t length;
} ShortText;

ALWAYS_INLINE ShortText short_text_of_words(uint64_t low, uint64_t high, size_t length)
{
    static const char ones_then_zeroes[32] = {[0 ... 15] = (char)0xFF};
    const char *mask = ones_then_zeroes + 16 - length;
    return (ShortText){(unsigned __int128)(high & bytes_load64(mask + 8)) << 64 | (low & bytes_load64(mask)),
                       length};
}

/* A string's block is padded to a multiple of eight bytes, so it has a second word if its length needs one.
 */
ALWAYS_INLINE ShortText short_text_of(const String *string)
{
    size_t length = string->length;
    return short_text_of_words(bytes_load64(string->data), bytes_load64(string->data + (length & 8)), length);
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

ALWAYS_INLINE bool is_short_number(int64_t number)
{
    return (uint64_t)number < 100000000;
}

ALWAYS_INLINE ShortText short_text_of_number(int64_t number)
{
    uint64_t digits = eight_digits((uint32_t)number);
    size_t zeroes = (size_t)__builtin_ctzll((digits & 0x0F0F0F0F0F0F0F0FU) | (uint64_t)1 << 56) / 8;
    return (ShortText){digits >> 8 * zeroes, 8 - zeroes};
}

/* As string_append, and faster where the tail is short. */
String *string_append_string(String *string, const String *tail);
