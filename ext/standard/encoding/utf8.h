/* UTF-8, strictly: no surrogates, no overlong forms, nothing beyond U+10FFFF. */
#pragma once

#include "vm/value/string_builder.h"

enum { UNICODE_MAX = 0x10FFFF, UNICODE_REPLACEMENT = 0xFFFD, UTF8_MAX_BYTES = 4 };

/* What a decoder gives for bytes that are no character. */
#define BAD_CHARACTER UINT32_MAX

static inline bool utf8_is_continuation(char c)
{
    return (c & 0xC0) == 0x80;
}

static inline bool unicode_is_surrogate(uint32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

uint32_t utf8_decode_multibyte(const char **cursor, const char *end);

/* Reads one character, or else the longest start of one, which is BAD_CHARACTER. */
ALWAYS_INLINE uint32_t utf8_decode_next(const char **cursor, const char *end)
{
    if (LIKELY((unsigned char)**cursor < 0x80))
        return (unsigned char)*(*cursor)++;
    return utf8_decode_multibyte(cursor, end);
}

/* The same, but a bad character takes, up to its declared length, all bytes that could not start another. */
uint32_t utf8_decode_greedily(const char **cursor, const char *end);

/* Returns the number of bytes written. */
size_t utf8_encode_into(char *to, uint32_t code);

static inline void builder_append_utf8(StringBuilder *builder, uint32_t code)
{
    char *to = builder_reserve(builder, UTF8_MAX_BYTES);
    builder->length += utf8_encode_into(to, code);
}

bool utf8_is_valid(Span text) __attribute__((pure));
/* The characters in valid text. */
size_t utf8_count(Span text) __attribute__((pure));

/* Notes the answer on a string that belongs to the request. */
static inline bool string_is_utf8(String *string)
{
    if (string->header.flags & STRING_VALID_UTF8)
        return true;
    if (!utf8_is_valid(string_span(string)))
        return false;
    if (string->header.count > 0)
        string->header.flags |= STRING_VALID_UTF8;
    return true;
}
