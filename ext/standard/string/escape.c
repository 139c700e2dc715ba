/* Escaping with backslashes. */
#include "ext/standard/string/escape.stub.h"

#include "ext/standard/string/byte_set.h"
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

/* Each stretch between members is copied as a whole vector, whose surplus the next one overwrites. */
ALWAYS_INLINE char *escape_block(char *to, const char *from, unsigned places,
                                 char *(*write_escape)(char *to, unsigned char byte))
{
    size_t done = 0;
    for (; places; places &= places - 1) {
        size_t place = (size_t)__builtin_ctz(places);
        memcpy(to, from + done, LANE_COUNT);
        to = write_escape(to + place - done, (unsigned char)from[place]);
        done = place + 1;
    }
    memcpy(to, from + done, LANE_COUNT);
    return to + LANE_COUNT - done;
}

ALWAYS_INLINE char *write_slashed(char *to, unsigned char byte)
{
    to[0] = '\\';
    to[1] = byte ? (char)byte : '0';
    return to + 2;
}

Value php_addslashes(String *string)
{
    Span rest = string_span(string);
    size_t plain = lanes_scan(rest, needs_slash);
    if (plain == rest.length)
        return value_string(string_retain(string));
    String *result = string_alloc(2 * rest.length - plain);
    char *to = write_span(result->data, (Span){rest.data, plain});
    for (rest = span_from(rest, plain); rest.length >= 2 * (size_t)LANE_COUNT;
         rest = span_from(rest, LANE_COUNT))
        to = escape_block(to, rest.data, lanes_mask(needs_slash(lanes_load(rest.data))), write_slashed);
    while ((plain = lanes_scan(rest, needs_slash)) < rest.length) {
        to = write_slashed(write_span(to, (Span){rest.data, plain}), (unsigned char)rest.data[plain]);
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

ALWAYS_INLINE char *write_c_escape(char *to, unsigned char byte)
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

enum { FEW_MEMBERS = 4 };

static Value escape_few(const String *string, Span members, const ByteSet *set)
{
    enum { MOST_PER_BLOCK = 5 * LANE_COUNT, READ_PER_BLOCK = 2 * LANE_COUNT };
    Lanes wanted[FEW_MEMBERS];
    for (size_t i = 0; i < FEW_MEMBERS; i++)
        wanted[i] = lanes_of(members.data[MIN(i, members.length - 1)]);
    StringBuilder text = {0};
    builder_reserve(&text, string->length + string->length / 4);
    const char *from = string->data, *end = from + string->length;
    for (; end - from >= READ_PER_BLOCK; from += LANE_COUNT) {
        Lanes bytes = lanes_load(from);
        Lanes found =
            (bytes == wanted[0]) | (bytes == wanted[1]) | (bytes == wanted[2]) | (bytes == wanted[3]);
        char *to = builder_reserve(&text, MOST_PER_BLOCK);
        text.length += (size_t)(escape_block(to, from, lanes_mask(found), write_c_escape) - to);
    }
    char *to = builder_reserve(&text, 2 * (size_t)MOST_PER_BLOCK);
    for (; from < end; from++) {
        if (byte_set_has(set, *from))
            to = write_c_escape(to, (unsigned char)*from);
        else
            *to++ = *from;
    }
    text.length = (size_t)(to - text.string->data);
    return value_string(builder_finish(&text));
}

Value php_addcslashes(String *string, String *characters)
{
    if (!string->length)
        return value_string(string_empty());
    ByteSet set = byte_set_of_ranges(string_span(characters));
    bool has_few = characters->length && characters->length <= FEW_MEMBERS &&
                   !memchr(characters->data, '.', characters->length);
    return has_few && string->length > 4 * LANE_COUNT ? escape_few(string, string_span(characters), &set)
                                                      : escape_members(string, &set);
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
