#include "vm/value/string_builder.h"

#include "vm/value/convert.h"

#include <math.h>
#include <stdio.h>

enum { FIRST_BLOCK_SIZE = 128 };

static NOINLINE void grow_generally(StringBuilder *builder, size_t extra)
{
    size_t length = extra > STRING_MAX_LENGTH ? extra : builder->length + extra;
    size_t capacity = string_grown_capacity(length);
    /* One big piece has doubled it already, and is often most of the result, which then need not move. */
    if (extra > builder->length + FIRST_BLOCK_SIZE)
        capacity = MIN(capacity, length + length / 8);
    size_t size = MAX(capacity + STRING_OVERHEAD, (size_t)FIRST_BLOCK_SIZE);
    builder->string = builder->string
                          ? counted_resize(&builder->string->header, sizeof(String) + builder->length, size)
                          : counted_alloc(HEAP_STRING, size);
    /* This counts the NUL's byte, which builder_reserve never hands out. */
    builder->capacity = MIN(counted_size(&builder->string->header) - sizeof(String), STRING_MAX_LENGTH + 1);
}

void builder_grow(StringBuilder *builder, size_t extra)
{
    if (builder->string || extra > FIRST_BLOCK_SIZE - STRING_OVERHEAD) {
        grow_generally(builder, extra);
        return;
    }
    builder->string = counted_alloc(HEAP_STRING, FIRST_BLOCK_SIZE);
    builder->capacity = FIRST_BLOCK_SIZE - sizeof(String);
}

void builder_append_repeated(StringBuilder *builder, char c, size_t count)
{
    memset(builder_reserve(builder, count), c, count);
    builder->length += count;
}

void builder_append_int(StringBuilder *builder, int64_t number)
{
    char buffer[INT_TEXT_SIZE];
    builder_append(builder, format_int(buffer, number));
}

void builder_append_float(StringBuilder *builder, double number, int precision, bool zero_fraction)
{
    char buffer[FLOAT_TEXT_SIZE];
    Span text = format_float(buffer, number, precision);
    builder_append(builder, text);
    if (zero_fraction && isfinite(number) && !memchr(text.data, '.', text.length))
        builder_append(builder, SPAN(".0"));
}

bool builder_append_value(StringBuilder *builder, Value value)
{
    if (value.type == TYPE_STRING) {
        builder_append_string(builder, value.string);
    } else if (value.type == TYPE_INT) {
        builder_append_int(builder, value.integer);
    } else {
        String *text = value_to_string_slow(value);
        if (!text)
            return false;
        builder_append_string(builder, text);
        string_release(text);
    }
    return true;
}

void builder_printf(StringBuilder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    builder_vprintf(builder, format, arguments);
    va_end(arguments);
}

static PRINTF_LIKE(2, 0) void append_by_libc(StringBuilder *builder, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *to = builder_reserve(builder, 96);
    size_t room = builder->capacity - builder->length;
    int printed = vsnprintf(to, room, format, arguments);
    size_t length = printed > 0 ? (size_t)printed : 0;
    if (length >= room)
        vsnprintf(builder_reserve(builder, length), length + 1, format, again);
    va_end(again);
    builder->length += length;
}

/* Messages mostly hold only strings and integers, and muted ones are made by the hundred. */
void builder_vprintf(StringBuilder *builder, const char *format, va_list arguments)
{
    for (;;) {
        const char *percent = strchrnul(format, '%');
        builder_append(builder, (Span){format, (size_t)(percent - format)});
        if (!*percent)
            return;
        if (percent[1] == 's') {
            builder_append_chars(builder, va_arg(arguments, const char *));
        } else if (percent[1] == 'u') {
            builder_append_int(builder, va_arg(arguments, unsigned));
        } else if (percent[1] == 'l' && percent[2] == 'd') {
            builder_append_int(builder, va_arg(arguments, long));
            percent++;
        } else {
            append_by_libc(builder, percent, arguments);
            return;
        }
        format = percent + 2;
    }
}

String *builder_finish(StringBuilder *builder)
{
    if (builder->length <= 1) {
        String *tiny = string_new(builder_span(builder));
        builder_discard(builder);
        return tiny;
    }
    String *string = string_shrink(builder->string, builder->length);
    *builder = (StringBuilder){0};
    return string;
}

void builder_discard(StringBuilder *builder)
{
    if (builder->string)
        counted_free(&builder->string->header);
    *builder = (StringBuilder){0};
}
