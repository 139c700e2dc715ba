/* Removes given bytes from the ends of a span, whatever the locale. */
#pragma once

#include "base/base.h"

#define ASCII_BLANKS SPAN(" \t")
#define ASCII_SPACES SPAN(" \t\n\v\f\r")

/* The sets are short constants, which unroll to a few comparisons. */
ALWAYS_INLINE bool byte_is_among(char byte, Span bytes)
{
    bool is_found = false;
#pragma GCC unroll 8
    for (size_t i = 0; i < bytes.length; i++)
        is_found |= bytes.data[i] == byte;
    return is_found;
}

ALWAYS_INLINE Span span_trim_end(Span text, Span bytes)
{
    while (text.length && byte_is_among(text.data[text.length - 1], bytes))
        text.length--;
    return text;
}

ALWAYS_INLINE Span span_trim(Span text, Span bytes)
{
    while (text.length && byte_is_among(text.data[0], bytes))
        text = span_from(text, 1);
    return span_trim_end(text, bytes);
}
