/* Parts of strings as results. */
#pragma once

#include "vm/builtin/builtin.h"
#include "vm/value/string.h"

/* `part` lies within `whole`, which is the result itself if nothing is left out. */
ALWAYS_INLINE Value value_of_part(String *whole, Span part)
{
    return value_string(part.length == whole->length ? string_retain(whole) : string_of_span(part));
}

/* A fresh copy, for the caller to change. */
static inline String *string_mutable_copy(const String *string)
{
    String *copy = string_alloc(string->length);
    bytes_copy(copy->data, string->data, string->length);
    return copy;
}

static inline char *write_span(char *to, Span bytes)
{
    bytes_copy(to, bytes.data, bytes.length);
    return to + bytes.length;
}

ALWAYS_INLINE size_t int_text_length(int64_t number)
{
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    size_t length = 1 + (number < 0);
    for (uint64_t power = 10; magnitude >= power; power *= 10) /* 10^19 still fits, and ends it */
        length++;
    return length;
}

ALWAYS_INLINE char *write_int(char *to, int64_t number)
{
    char *end = to + int_text_length(number);
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    *to = '-';
    char *at = end;
    for (; magnitude >= 10; magnitude /= 100) { /* two digits for each step of the slow chain of divisions */
        unsigned pair = (unsigned)(magnitude % 100);
        *--at = (char)('0' + pair % 10);
        *--at = (char)('0' + pair / 10);
    }
    if (at > to + (number < 0))
        at[-1] = (char)('0' + magnitude);
    return end;
}
