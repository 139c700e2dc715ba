#include "base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void panic(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("kiln: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

static void *checked(void *block, size_t size)
{
    if (!block)
        panic("out of memory (tried to allocate %zu bytes)", size);
    return block;
}

void *checked_malloc(size_t size)
{
    return checked(malloc(MAX(size, 1)), size);
}

void *checked_calloc(size_t count, size_t size)
{
    return checked(calloc(MAX(count, 1), MAX(size, 1)), count * size);
}

void *checked_realloc(void *block, size_t size)
{
    return checked(realloc(block, MAX(size, 1)), size);
}

bool span_equal_folded(Span a, Span b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++) {
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i]))
            return false;
    }
    return true;
}
