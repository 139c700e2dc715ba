#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

/* Lengthens the text by `extra` bytes and returns where they go. */
static char *extend(Text *text, size_t extra)
{
    size_t wanted = text->length + extra + 1;
    if (wanted > text->capacity) {
        text->capacity = MAX(MAX(wanted, text->capacity * 2), 64);
        text->data = checked_realloc(text->data, text->capacity);
    }
    text->length += extra;
    text->data[text->length] = '\0';
    return text->data + text->length - extra;
}

void text_append(Text *text, Span bytes)
{
    if (bytes.length)
        memcpy(extend(text, bytes.length), bytes.data, bytes.length);
}

void text_append_char(Text *text, char c)
{
    *extend(text, 1) = c;
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list measuring;
    va_copy(measuring, arguments);
    int length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    if (length > 0)
        vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_free(Text *text)
{
    free(text->data);
    *text = (Text){0};
}
