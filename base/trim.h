/* Removes given bytes from the ends of a span, whatever the locale. */
#pragma once

#include "base/base.h"

#define ASCII_BLANKS SPAN(" \t")
#define ASCII_SPACES SPAN(" \t\n\v\f\r")

static inline Span span_trim_end(Span text, Span bytes)
{
    while (text.length && memchr(bytes.data, text.data[text.length - 1], bytes.length))
        text.length--;
    return text;
}

static inline Span span_trim(Span text, Span bytes)
{
    while (text.length && memchr(bytes.data, text.data[0], bytes.length))
        text = span_from(text, 1);
    return span_trim_end(text, bytes);
}
