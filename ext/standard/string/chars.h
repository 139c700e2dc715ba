/* Classes and sets of bytes, whatever the locale, and parts of spans. */
#pragma once

#include "base/base.h"

// clang-format off
static inline bool char_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool char_is_lower(char c) { return c >= 'a' && c <= 'z'; }
static inline bool char_is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static inline bool char_is_alpha(char c) { return char_is_lower((char)(c | 0x20)); }
static inline bool char_is_alnum(char c) { return char_is_alpha(c) || char_is_digit(c); }
static inline bool char_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
// clang-format on

enum { NOT_A_DIGIT = 36 };

/* In any base up to 36. */
static inline unsigned char_digit_value(char c)
{
    if (char_is_digit(c))
        return (unsigned)(c - '0');
    return char_is_alpha(c) ? (unsigned)((c | 0x20) - 'a' + 10) : NOT_A_DIGIT;
}

static inline bool char_is_hex(char c)
{
    return char_digit_value(c) < 16;
}

/* The byte that two hexadecimal digits stand for. */
static inline char hex_pair_value(const char *digits)
{
    return (char)(char_digit_value(digits[0]) << 4 | char_digit_value(digits[1]));
}

static inline void write_hex_upper(char *to, unsigned char byte)
{
    to[0] = "0123456789ABCDEF"[byte >> 4];
    to[1] = "0123456789ABCDEF"[byte & 15];
}

static inline Span span_between(const char *start, const char *end)
{
    return (Span){start, (size_t)(end - start)};
}

static inline const char *span_end(Span span)
{
    return span.data + span.length;
}

static inline bool span_starts_with(Span span, Span prefix)
{
    return span.length >= prefix.length && memcmp(span.data, prefix.data, prefix.length) == 0;
}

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
