/* Ordering strings. */
#include "ext/standard/string/compare.stub.h"

#include "base/chars.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/string/natural.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/request/diagnostics.h"
#include "vm/value/compare.h"

ALWAYS_INLINE Lanes lanes_lower(Lanes bytes)
{
    return bytes | ((bytes >= 'A') & (bytes <= 'Z') & 0x20);
}

/* The difference of the first bytes that differ; failing that, the order of the lengths. */
ALWAYS_INLINE Value difference(Span a, Span b, size_t limit, bool folds_case)
{
    a.length = MIN(a.length, limit);
    b.length = MIN(b.length, limit);
    size_t common = MIN(a.length, b.length);
    size_t at = 0;
    while (folds_case && at + LANE_COUNT <= common &&
           !lanes_marks(lanes_lower(lanes_load(a.data + at)) != lanes_lower(lanes_load(b.data + at))))
        at += LANE_COUNT;
    while (at + 8 <= common && bytes_load64(a.data + at) == bytes_load64(b.data + at))
        at += 8;
    for (; at < common; at++) {
        unsigned char left = (unsigned char)(folds_case ? ascii_lower(a.data[at]) : a.data[at]);
        unsigned char right = (unsigned char)(folds_case ? ascii_lower(b.data[at]) : b.data[at]);
        if (left != right)
            return value_int(left - right);
    }
    return value_int(int_compare((int64_t)a.length, (int64_t)b.length));
}

Value php_strcmp(String *string1, String *string2)
{
    return difference(string_span(string1), string_span(string2), SIZE_MAX, false);
}

Value php_strcasecmp(String *string1, String *string2)
{
    return difference(string_span(string1), string_span(string2), SIZE_MAX, true);
}

Value php_strncmp(String *string1, String *string2, int64_t length)
{
    return length < 0 ? throw_negative_argument(3)
                      : difference(string_span(string1), string_span(string2), (size_t)length, false);
}

Value php_strncasecmp(String *string1, String *string2, int64_t length)
{
    return length < 0 ? throw_negative_argument(3)
                      : difference(string_span(string1), string_span(string2), (size_t)length, true);
}

Value php_substr_compare(String *haystack, String *needle, int64_t offset, Value length,
                         bool case_insensitive)
{
    int64_t limit = int_or(length, INT64_MAX);
    if (limit <= 0)
        return limit ? throw_negative_argument(4) : value_int(0);
    if (offset < 0)
        offset = MAX(offset + haystack->length, 0);
    if (offset > haystack->length)
        return throw_outside_haystack(3);
    return difference(span_from(string_span(haystack), (size_t)offset), string_span(needle), (size_t)limit,
                      case_insensitive);
}

Value php_strnatcmp(String *string1, String *string2)
{
    return value_int(natural_compare(string_span(string1), string_span(string2), false));
}

Value php_strnatcasecmp(String *string1, String *string2)
{
    return value_int(natural_compare(string_span(string1), string_span(string2), true));
}
