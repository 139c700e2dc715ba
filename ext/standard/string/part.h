/* Parts of strings as results. */
#pragma once

#include "vm/builtin/builtin.h"
#include "vm/value/short_text.h"

/* `part` lies within `whole`, which is the result itself if nothing is left out. */
ALWAYS_INLINE Value value_of_part(String *whole, Span part)
{
    return value_string(part.length == whole->length ? string_retain(whole) : string_of_part(part));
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
    static const uint64_t powers[] = {0,
                                      10,
                                      100,
                                      1000,
                                      10000,
                                      100000,
                                      1000000,
                                      10000000,
                                      100000000,
                                      1000000000,
                                      10000000000,
                                      100000000000,
                                      1000000000000,
                                      10000000000000,
                                      100000000000000,
                                      1000000000000000,
                                      10000000000000000,
                                      100000000000000000,
                                      1000000000000000000,
                                      10000000000000000000U};
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    size_t least =
        (size_t)(64 - __builtin_clzll(magnitude | 1)) * 1233 >> 12; /* 1233 / 4096 is about log 2 */
    return least + (magnitude >= powers[least]) + (number < 0);
}

ALWAYS_INLINE char *write_int(char *to, int64_t number)
{
    if ((uint64_t)number < 10) {
        *to = (char)('0' + number);
        return to + 1;
    }
    char *end = to + int_text_length(number);
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    *to = '-';
    char *at = end;
    for (; magnitude >= 10; magnitude /= 100) { /* two digits for each step of the slow chain of divisions */
        memcpy(at -= 2, digit_pairs + magnitude % 100 * 2, 2);
    }
    if (at > to + (number < 0))
        at[-1] = (char)('0' + magnitude);
    return end;
}
