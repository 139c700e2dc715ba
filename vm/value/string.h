/* Strings. One longer than STRING_MAX_LENGTH ends the request with a fatal error. */
#pragma once

#include "vm/heap/heap.h"
#include "vm/value/bytes.h"
#include "vm/value/string_layout.h"

#include <stdarg.h>
#include <stdatomic.h>

#define STRING_MAX_LENGTH ((size_t)UINT32_MAX - 64)
#define STRING_OVERHEAD (sizeof(String) + 1)
/* For "%.*s". */
#define STRING_ARGS(string) (int)(string)->length, (string)->data

/* These two are uncounted, so they serve as owned and as borrowed. */
static inline String *string_empty(void)
{
    return (String *)&empty_string;
}

static inline String *string_of_byte(unsigned char byte)
{
    return (String *)&byte_strings[byte];
}

static inline Span string_span(const String *string)
{
    return (Span){string->data, string->length};
}

ALWAYS_INLINE String *string_retain(String *string)
{
    counted_retain(&string->header);
    return string;
}

ALWAYS_INLINE void string_release(String *string)
{
    if (string->header.count > 1)
        string->header.count--;
    else if (string->header.count == 1)
        counted_free(&string->header);
}

static inline void string_release_nullable(String *string)
{
    if (string)
        string_release(string);
}

/* Takes the new string's count. Either may be NULL. */
static inline void string_put(String **place, String *string)
{
    string_release_nullable(*place);
    *place = string;
}

static inline bool string_is_interned(const String *string)
{
    return string->header.flags & STRING_INTERNED;
}

static inline bool string_has_nul(const String *string)
{
    return span_has_nul(string_span(string));
}

/* Making */

String *string_alloc_large(size_t length) __attribute__((returns_nonnull));

/* A fresh string for the caller to fill; the NUL after it is there. */
ALWAYS_INLINE String *string_alloc(size_t length)
{
    if (UNLIKELY(length > HEAP_LARGEST_SMALL - STRING_OVERHEAD))
        return string_alloc_large(length);
    String *string = counted_alloc(HEAP_STRING, length + STRING_OVERHEAD);
    string->length = (uint32_t)length;
    string->hash = 0;
    string->data[length] = '\0';
    return string;
}

/* Takes a fresh string and cuts it to `length`, giving back the room if that is worth a move. */
String *string_shrink(String *string, size_t length);
/* Takes a string, and gives a sole-owned one of `length` bytes that starts alike, for the caller to change.
 */
String *string_resize(String *string, size_t length);

/* string_new, inlined for the builtins that do little else. */
ALWAYS_INLINE String *string_of_span(Span bytes)
{
    if (bytes.length <= 1)
        return bytes.length ? string_of_byte((unsigned char)bytes.data[0]) : string_empty();
    String *string = string_alloc(bytes.length);
    bytes_copy(string->data, bytes.data, bytes.length);
    return string;
}

String *string_new(Span bytes) __attribute__((returns_nonnull));
String *string_from_chars(const char *text) __attribute__((returns_nonnull));
/* The range must lie within the string. */
String *string_slice(String *string, size_t start, size_t length);
/* C's formats. */
String *string_printf(const char *format, ...) PRINTF_LIKE(1, 2);
String *string_vprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

String *string_concat(String *left, String *right);
String *string_concat_spans(Span first, Span second, Span third);
/* Takes `string`, and appends in place if it has no other owner. `tail` may lie within it. */
String *string_append(String *string, Span tail);

/* The capacity to give a string that has grown to `length` and may grow on. */
size_t string_grown_capacity(size_t length);

/* ASCII only; the same string, retained, if nothing changes. */
String *string_to_lower(String *string);
String *string_to_upper(String *string);

static inline Value value_from_span(Span bytes)
{
    return value_string(string_new(bytes));
}

/* Takes the string; false for NULL. */
static inline Value value_string_or_false(String *string)
{
    return string ? value_string(string) : value_bool(false);
}

static inline Value value_from_chars(const char *text)
{
    return value_string(string_from_chars(text));
}

/*
 * Interning. The result is uncounted and lives as long as the process, so this is for Kiln's own texts;
 * intern.h is for those of programs. Thread-safe; needs no request.
 */

String *string_intern(Span bytes) __attribute__((returns_nonnull));
/* The interned string with these bytes, which lasts until the request ends; or NULL if there is none. */
String *string_find_interned(const String *string);
String *string_find_interned_span(Span bytes);
String *string_intern_into(_Atomic(String *) *cache, const char *text, size_t length) COLD;

/* The interned string of a C literal, at the price of one load. */
#define LITERAL(text) \
    __extension__({ \
        static _Atomic(String *) literal_cache; \
        String *literal_string = atomic_load_explicit(&literal_cache, memory_order_acquire); \
        LIKELY(literal_string) ? literal_string \
                               : string_intern_into(&literal_cache, "" text, sizeof(text) - 1); \
    })

/* Comparing */

uint32_t string_compute_hash(const String *string);

/* Never zero. */
ALWAYS_INLINE uint32_t string_hash(const String *string)
{
    return LIKELY(string->hash) ? string->hash : string_compute_hash(string);
}

enum { SHORT_TEXT_LONGEST = 15 };

typedef struct ShortWords {
    uint64_t low, high;
} ShortWords;

/*
 * The first `length` bytes, at most SHORT_TEXT_LONGEST, and then zeroes. It takes no branch on that length,
 * which words of text would mispredict. A string's block is padded to a multiple of eight bytes, so it has a
 * second word if its length needs one.
 */
ALWAYS_INLINE ShortWords string_short_words(const String *string, size_t length)
{
    static const char ones_then_zeroes[32] = {[0 ... 15] = (char)0xFF};
    const char *mask = ones_then_zeroes + 16 - length;
    return (ShortWords){bytes_load64(string->data) & bytes_load64(mask),
                        bytes_load64(string->data + (length & 8)) & bytes_load64(mask + 8)};
}

ALWAYS_INLINE bool string_equal(const String *a, const String *b)
{
    size_t length = a->length;
    if (a == b || length != b->length)
        return a == b;
    if (length > SHORT_TEXT_LONGEST)
        return memcmp(a->data, b->data, length) == 0;
    ShortWords left = string_short_words(a, length);
    ShortWords right = string_short_words(b, length);
    return !((left.low ^ right.low) | (left.high ^ right.high));
}

static inline bool string_equal_span(const String *string, Span bytes)
{
    return string->length == bytes.length && bytes_equal(string->data, bytes.data, bytes.length);
}

static inline bool string_equal_folded(const String *a, const String *b)
{
    return a == b || span_equal_folded(string_span(a), string_span(b));
}

#define string_is(string, literal) span_equal(string_span(string), SPAN(literal))
