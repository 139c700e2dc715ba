/* Repeating, padding and breaking into lines. */
#include "ext/standard/string/layout.stub.h"

#include "base/chars.h"
#include "ext/standard/string/part.h"
#include "vm/request/diagnostics.h"
#include "vm/value/string_builder.h"

enum { PAD_LEFT, PAD_RIGHT, PAD_BOTH };

/* Fills `length` bytes with `pattern` over and over, doubling what is there already. */
static char *write_repeated(char *to, size_t length, Span pattern)
{
    if (pattern.length == 1)
        return (char *)memset(to, pattern.data[0], length) + length;
    size_t filled = MIN(length, pattern.length);
    bytes_copy(to, pattern.data, filled);
    while (filled < length) {
        size_t step = MIN(filled, length - filled);
        bytes_copy(to + filled, to, step);
        filled += step;
    }
    return to + length;
}

Value php_str_repeat(String *string, int64_t times)
{
    if (times < 0)
        return throw_negative_argument(2);
    if (times == 0)
        return value_string(string_empty());
    if (times == 1 || !string->length)
        return value_string(string_retain(string));
    String *result = string_alloc(heap_checked_size(string->length, (size_t)times, 32) - 32);
    write_repeated(result->data, result->length, string_span(string));
    return value_string(result);
}

Value php_str_pad(String *string, int64_t length, String *pad_string, int64_t pad_type)
{
    if (length <= string->length)
        return value_string(string_retain(string));
    if (!pad_string->length)
        return throw_empty_argument(3);
    if (pad_type < PAD_LEFT || pad_type > PAD_BOTH)
        return throw_argument_value_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
    size_t missing = (size_t)length - string->length;
    size_t left = pad_type == PAD_LEFT ? missing : pad_type == PAD_BOTH ? missing / 2 : 0;
    String *result = string_alloc((size_t)length);
    char *to = write_repeated(result->data, left, string_span(pad_string));
    write_repeated(write_span(to, string_span(string)), missing - left, string_span(pad_string));
    return value_string(result);
}

Value php_chunk_split(String *string, int64_t length, String *separator)
{
    if (length <= 0)
        return throw_nonpositive_argument(2);
    if (length > string->length)
        return value_string(string_concat(string, separator));
    size_t size = (size_t)length;
    size_t chunks = (string->length + size - 1) / size;
    String *result = string_alloc(heap_checked_size(chunks, separator->length, string->length));
    char *to = result->data;
    for (size_t at = 0; at < string->length; at += size) {
        to = write_span(to, (Span){string->data + at, MIN(size, string->length - at)});
        to = write_span(to, string_span(separator));
    }
    return value_string(result);
}

/*
 * A break of one byte takes the place of a space, so the length stays. Until a line is full, all that matters
 * is its last break and its last space.
 */
static String *wrap_in_place(const String *text, int64_t width, char line_break)
{
    String *result = string_mutable_copy(text);
    int64_t line = 0;
    int64_t space = 0;
    for (int64_t at = 0; at < text->length; at++) {
        if (at - line < width) {
            int64_t last = line + MIN(width, text->length - line) - 1;
            const char *found = memrchr(text->data + at, line_break, (size_t)(last + 1 - at));
            if (found) {
                at = found - text->data;
                line = space = at + 1;
                continue;
            }
            found = memrchr(text->data + at, ' ', (size_t)(last + 1 - at));
            space = found ? found - text->data : space;
            at = last;
        } else if (text->data[at] == line_break) {
            line = space = at + 1;
        } else if (text->data[at] == ' ') {
            result->data[at] = line_break;
            line = at + 1;
            space = at;
        } else if (line != space) {
            result->data[space] = line_break;
            line = space + 1;
        }
    }
    return result;
}

static void append_line(StringBuilder *result, const char *start, const char *end, Span line_break)
{
    builder_append(result, span_between(start, end));
    builder_append(result, line_break);
}

static String *wrap(Span text, int64_t width, Span line_break, bool cuts_words)
{
    StringBuilder result = {0};
    const char *end = span_end(text);
    const char *line = text.data;
    const char *space = text.data;
    for (const char *at = text.data; at < end; at++) {
        bool is_full = at - line >= width;
        if (*at == line_break.data[0] && span_starts_with(span_between(at, end - 1), line_break)) {
            append_line(&result, line, at, line_break);
            at += line_break.length - 1;
            line = space = at + 1;
        } else if (*at == ' ') {
            if (is_full) {
                append_line(&result, line, at, line_break);
                line = at + 1;
            }
            space = at;
        } else if (is_full && line < space) {
            append_line(&result, line, space, line_break);
            line = ++space;
        } else if (is_full && cuts_words) {
            append_line(&result, line, at, line_break);
            line = space = at;
        }
    }
    builder_append(&result, span_between(line, end));
    return builder_finish(&result);
}

Value php_wordwrap(String *string, int64_t width, String *line_break, bool cut_long_words)
{
    if (!string->length)
        return value_string(string_empty());
    if (!line_break->length)
        return throw_empty_argument(3);
    if (width == 0 && cut_long_words)
        return throw_argument_value_error(4, "cannot be true when argument #2 ($width) is 0");
    if (line_break->length == 1 && !cut_long_words)
        return value_string(wrap_in_place(string, width, line_break->data[0]));
    return value_string(wrap(string_span(string), width, string_span(line_break), cut_long_words));
}

Value php_nl2br(String *string, bool use_xhtml)
{
    StringBuilder result = {0};
    const char *end = string->data + string->length;
    const char *copied = string->data;
    for (const char *at = string->data; at < end; at++) {
        if (LIKELY(*at != '\n' && *at != '\r'))
            continue;
        append_line(&result, copied, at, use_xhtml ? SPAN("<br />") : SPAN("<br>"));
        copied = at;
        at += at[0] + at[1] == '\r' + '\n';
    }
    if (!result.length)
        return value_string(string_retain(string));
    builder_append(&result, span_between(copied, end));
    return value_string(builder_finish(&result));
}
