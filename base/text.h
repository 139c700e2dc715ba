/* A growable text buffer in malloc memory. A zeroed Text is empty. */
#pragma once

#include "base/base.h"

#include <stdarg.h>

typedef struct Text {
    char *data;
    size_t length;
    size_t capacity;
} Text;

void text_append(Text *text, Span bytes);
void text_append_char(Text *text, char c);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_free(Text *text);

/* NUL-terminated; valid until the next change. */
static inline const char *text_chars(const Text *text)
{
    return text->data ? text->data : "";
}

static inline Span text_span(const Text *text)
{
    return (Span){text_chars(text), text->length};
}
