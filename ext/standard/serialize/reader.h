/* The inside of an Unserializer, for the files that read. */
#pragma once

#include "base/chars.h"
#include "ext/standard/serialize/serialize.h"
#include "ext/standard/var/recent_keys.h"

typedef struct Limits {
    Array *allowed_classes; /* lower-case names as keys; NULL for all */
    int64_t max_depth;      /* zero for none */
    int64_t depth;
} Limits;

struct Unserializer {
    const char *at, *end;
    int64_t count;
    Array *boxed_numbers; /* as keys */
    Array *targets;       /* by number: the boxes, and the objects */
    Array *delayed;       /* pairs of an object and null for __wakeup, or the array for __unserialize */
    Array *replaced;      /* what later keys overwrote, kept so that no destructor runs early */
    Limits limits;
    uint32_t users;
    RecentKeys recent_keys; /* last, since it needs no zeroing */
};

/* Null, a boolean, a number or a string; UNDEF for a failure. */
Value unserializer_read_scalar(Unserializer *reader);

bool is_well_formed_class_name(Span name);
/* NULL if it is missing or not allowed. May run autoloaders and unserialize_callback_func. */
Class *unserializer_find_class(const Unserializer *reader, String *name);
/* Borrowed; NULL after a warning or a throw. */
Object *unserializer_find_case(Class *cls, Span name);

/* Tokens. None moves the cursor unless it says so. */

static inline char peek(const Unserializer *reader, const char *at)
{
    return at < reader->end ? *at : '\0';
}

/* Reads digits after an optional sign, saturating; returns their end, or NULL if there are none. */
ALWAYS_INLINE const char *scan_int(const Unserializer *reader, const char *at, int64_t *number,
                                   bool *overflows)
{
    bool is_negative = peek(reader, at) == '-';
    at += is_negative || peek(reader, at) == '+';
    const char *digits = at;
    *overflows = false;
    for (*number = 0; char_is_digit(peek(reader, at)); at++) {
        *overflows |= __builtin_mul_overflow(*number, 10, number) ||
                      __builtin_add_overflow(*number, is_negative ? '0' - *at : *at - '0', number);
    }
    if (*overflows)
        *number = is_negative ? INT64_MIN : INT64_MAX;
    return at > digits ? at : NULL;
}

/* Matches "x:123" and then `suffix`; returns the end, or NULL. */
ALWAYS_INLINE const char *scan_header(const Unserializer *reader, Span suffix, int64_t *number)
{
    const int64_t beyond_any_size = INT64_MAX / 16;
    const char *digits = reader->at + 2;
    const char *at = digits;
    int64_t total = 0;
    for (; char_is_digit(peek(reader, at)); at++)
        total = MIN(total * 10 + (*at - '0'), beyond_any_size);
    *number = total;
    return at > digits && span_starts_with(span_between(at, reader->end), suffix) ? at + suffix.length : NULL;
}

/* Moves past the bytes, or up to the first that differs. */
ALWAYS_INLINE bool expect(Unserializer *reader, Span bytes)
{
    if (LIKELY(span_starts_with(span_between(reader->at, reader->end), bytes))) {
        reader->at += bytes.length;
        return true;
    }
    size_t same = 0;
    while (same < bytes.length && peek(reader, reader->at + same) == bytes.data[same])
        same++;
    reader->at += same;
    return false;
}

/* Moves past `x:3:"abc"` and `last`. */
ALWAYS_INLINE bool read_quoted(Unserializer *reader, char last, Span *bytes)
{
    int64_t length;
    const char *start = scan_header(reader, SPAN(":\""), &length);
    if (!start)
        return false;
    if (length > reader->end - start || (!length && *reader->at != 's')) {
        reader->at += 2;
        return false;
    }
    *bytes = (Span){start, (size_t)length};
    reader->at = start + length;
    return expect(reader, (Span){(char[]){'"', last}, 2});
}
