/* Builds a string directly in the request heap. A zeroed StringBuilder is empty. */
#pragma once

#include "vm/value/string.h"

typedef struct StringBuilder {
    String *string; /* NULL until something is added */
    size_t length;  /* may be lowered, to take bytes back */
    size_t capacity;
} StringBuilder;

void builder_grow(StringBuilder *builder, size_t extra);

/* Makes room for `extra` more bytes and returns where they go; the caller adds to `length`. */
ALWAYS_INLINE char *builder_reserve(StringBuilder *builder, size_t extra)
{
    if (UNLIKELY(extra >= builder->capacity - builder->length))
        builder_grow(builder, extra);
    return builder->string->data + builder->length;
}

static inline void builder_append(StringBuilder *builder, Span bytes)
{
    bytes_copy(builder_reserve(builder, bytes.length), bytes.data, bytes.length);
    builder->length += bytes.length;
}

ALWAYS_INLINE void builder_append_char(StringBuilder *builder, char c)
{
    *builder_reserve(builder, 1) = c;
    builder->length++;
}

static inline void builder_append_string(StringBuilder *builder, const String *string)
{
    builder_append(builder, string_span(string));
}

static inline void builder_append_chars(StringBuilder *builder, const char *text)
{
    builder_append(builder, span_of(text));
}

void builder_append_repeated(StringBuilder *builder, char c, size_t count);
void builder_append_int(StringBuilder *builder, int64_t number);
/* As format_float; with `zero_fraction`, a finite whole number gets ".0". */
void builder_append_float(StringBuilder *builder, double number, int precision, bool zero_fraction);
/* As a cast to string; false if that threw. */
bool builder_append_value(StringBuilder *builder, Value value);
/* C's formats. */
void builder_printf(StringBuilder *builder, const char *format, ...) PRINTF_LIKE(2, 3);
void builder_vprintf(StringBuilder *builder, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Valid until the next change; not NUL-terminated. */
static inline Span builder_span(const StringBuilder *builder)
{
    return (Span){builder->string ? builder->string->data : "", builder->length};
}

/* Both leave the builder empty. */
String *builder_finish(StringBuilder *builder) __attribute__((returns_nonnull));
void builder_discard(StringBuilder *builder);
