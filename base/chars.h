/* Classes of ASCII characters and the values of digits, whatever the locale. */
#pragma once

#include "base/base.h"

// clang-format off
static inline bool char_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool char_is_lower(char c) { return c >= 'a' && c <= 'z'; }
static inline bool char_is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static inline bool char_is_alpha(char c) { return char_is_lower((char)(c | 0x20)); }
static inline bool char_is_alnum(char c) { return char_is_alpha(c) || char_is_digit(c); }
static inline bool char_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool char_is_blank(char c) { return c == ' ' || c == '\t'; }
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
