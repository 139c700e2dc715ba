/* Escaping with backslashes. */
#include "ext/standard/string/escape.stub.h"

#include "ext/standard/string/chars.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/string/part.h"
#include "vm/value/string_builder.h"

ALWAYS_INLINE Lanes needs_slash(Lanes bytes)
{
    return (bytes == '\'') | (bytes == '"') | (bytes == '\\') | (bytes == '\0');
}

static Value finish_at(String *result, const char *end)
{
    return value_string(string_shrink(result, (size_t)(end - result->data)));
}

Value php_addslashes(String *string)
{
    Span rest = string_span(string);
    size_t plain = lanes_scan(rest, needs_slash);
    if (plain == rest.length)
        return value_string(string_retain(string));
    String *result = string_alloc(2 * rest.length - plain);
    char *to = result->data;
    for (; plain < rest.length; plain = lanes_scan(rest, needs_slash)) {
        to = write_span(to, (Span){rest.data, plain});
        *to++ = '\\';
        *to++ = rest.data[plain] ? rest.data[plain] : '0';
        rest = span_from(rest, plain + 1);
    }
    return finish_at(result, write_span(to, rest));
}

Value php_stripslashes(String *string)
{
    if (!memchr(string->data, '\\', string->length))
        return value_string(string_retain(string));
    String *result = string_alloc(string->length);
    char *to = result->data;
    for (size_t at = 0; at < string->length; at++) {
        if (string->data[at] != '\\')
            *to++ = string->data[at];
        else if (++at < string->length)
            *to++ = string->data[at] == '0' ? '\0' : string->data[at];
    }
    return finish_at(result, to);
}

/* The letters for the bytes from '\a' to '\r'. */
static const char control_letters[] = "abtnvfr";

static char *write_c_escape(char *to, unsigned char byte)
{
    *to++ = '\\';
    if (byte >= ' ' && byte <= '~') {
        *to++ = (char)byte;
    } else if (byte >= '\a' && byte <= '\r') {
        *to++ = control_letters[byte - '\a'];
    } else {
        for (int shift = 6; shift >= 0; shift -= 3)
            *to++ = (char)('0' + (byte >> shift & 7));
    }
    return to;
}

static Value escape_members(String *string, const ByteSet *set)
{
    enum { CHUNK = 256, LONGEST_ESCAPE = 4 };
    const char *from = string->data;
    const char *end = from + string->length;
    while (from < end && !byte_set_has(set, *from))
        from++;
    if (from == end)
        return value_string(string_retain(string));
    StringBuilder text = {0};
    builder_append(&text, span_between(string->data, from));
    while (from < end) {
        size_t count = MIN((size_t)(end - from), (size_t)CHUNK);
        char *to = builder_reserve(&text, count * LONGEST_ESCAPE);
        for (const char *stop = from + count; from < stop; from++) {
            if (UNLIKELY(byte_set_has(set, *from)))
                to = write_c_escape(to, (unsigned char)*from);
            else
                *to++ = *from;
        }
        text.length = (size_t)(to - text.string->data);
    }
    return value_string(builder_finish(&text));
}

Value php_addcslashes(String *string, String *characters)
{
    if (!string->length)
        return value_string(string_empty());
    ByteSet set = byte_set_of_ranges(string_span(characters));
    return escape_members(string, &set);
}

Value php_quotemeta(String *string)
{
    ByteSet set = byte_set_of(SPAN(".\\+*?[^$()]"));
    return escape_members(string, &set);
}

/* *cursor is just after a backslash, in text that ends with a NUL. */
static char read_c_escape(const char **cursor)
{
    const char *at = *cursor;
    bool is_hex = at[0] == 'x' && char_is_hex(at[1]);
    unsigned base = is_hex ? 16 : 8;
    at += is_hex;
    if (char_digit_value(*at) >= base) {
        const char *letter = memchr(control_letters, *at, sizeof(control_letters) - 1);
        *cursor = at + 1;
        return letter ? (char)('\a' + (letter - control_letters)) : *at;
    }
    unsigned byte = 0;
    for (int digits = is_hex ? 2 : 3; digits > 0 && char_digit_value(*at) < base; digits--)
        byte = byte * base + char_digit_value(*at++);
    *cursor = at;
    return (char)byte;
}

Value php_stripcslashes(String *string)
{
    if (!memchr(string->data, '\\', string->length))
        return value_string(string_retain(string));
    String *result = string_alloc(string->length);
    char *to = result->data;
    const char *end = string->data + string->length;
    for (const char *at = string->data; at < end;) {
        char c = *at++;
        *to++ = c == '\\' && at < end ? read_c_escape(&at) : c;
    }
    return finish_at(result, to);
}
