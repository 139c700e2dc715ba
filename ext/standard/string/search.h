/* Finding one run of bytes in another. */
#pragma once

#include "ext/standard/string/byte_set.h"
#include "vm/value/value.h"

/* The first and the last occurrence, or NULL. An empty needle occurs everywhere. */
const char *span_find(Span haystack, Span needle) __attribute__((pure));
const char *span_find_last(Span haystack, Span needle) __attribute__((pure));
/* The first, ignoring ASCII case. */
const char *span_find_folded(Span haystack, Span needle);
/* Any of the above. */
typedef const char *Finder(Span haystack, Span needle);
/* Occurrences that do not overlap, of a needle that is not empty. */
size_t span_count(Span haystack, Span needle) __attribute__((pure));

/* The part that substr takes. */
ALWAYS_INLINE Span span_clamp(Span text, int64_t offset, int64_t length)
{
    int64_t size = (int64_t)text.length;
    int64_t start = offset < 0 ? MAX(size + offset, 0) : MIN(offset, size);
    int64_t rest = size - start;
    return (Span){text.data + start, (size_t)(length < 0 ? MAX(rest + length, 0) : MIN(length, rest))};
}

/* The ValueError of an offset or a length that leaves the first argument. */
COLD Value throw_outside_haystack(uint32_t position);
