/* From logical to visual order, for ISO-8859-8: the text is mirrored whole, and its lines put back in order.
 */
#include "ext/standard/string/hebrew.stub.h"

#include "base/chars.h"
#include "ext/standard/string/part.h"

// clang-format off
static bool is_hebrew(char c) { return (unsigned char)c >= 0xE0 && (unsigned char)c <= 0xFA; }
static bool is_line_break(char c) { return c == '\n' || c == '\r'; }
static bool is_neutral(char c) { return c == '\t' || (c >= ' ' && c <= '~' && !char_is_alnum(c)); }
// clang-format on

static char mirror_image(char c)
{
    static const char pairs[] = "()[]<>\\/{}";
    const char *found = c ? strchr(pairs, c) : NULL;
    return found ? pairs[(found - pairs) ^ 1] : c;
}

/* These two give where the run ends that starts at `start`; they take all before `from` for granted. */

static size_t hebrew_run_end(Span text, size_t from)
{
    while (from < text.length &&
           (is_hebrew(text.data[from]) || is_neutral(text.data[from]) || text.data[from] == '\n'))
        from++;
    return from;
}

static size_t latin_run_end(Span text, size_t start, size_t from)
{
    while (from < text.length && !is_hebrew(text.data[from]) && text.data[from] != '\n')
        from++;
    while (from > start + 1 && is_neutral(text.data[from - 1]) && !strchr("/-", text.data[from - 1]))
        from--;
    return from;
}

/* Latin runs keep their own direction. */
static String *mirror(Span text)
{
    String *mirrored = string_alloc(text.length);
    char *to = mirrored->data + text.length;
    bool is_in_hebrew = is_hebrew(text.data[0]);
    for (size_t start = 0, end = 1; start < text.length; start = end, is_in_hebrew = !is_in_hebrew) {
        end = is_in_hebrew ? hebrew_run_end(text, end) : latin_run_end(text, start, end);
        to -= end - start;
        for (size_t i = 0; i < end - start; i++)
            to[i] = is_in_hebrew ? mirror_image(text.data[end - 1 - i]) : text.data[start + i];
    }
    return mirrored;
}

/* Where the line starts whose last byte is at `last`: at the breaks before it, or at a blank if it is too
 * long. */
static size_t line_start(const char *text, size_t last, int64_t width)
{
    size_t start = last;
    while (start > 0 && (width == 0 || (int64_t)(last - start) < width)) {
        if (is_line_break(text[--start])) {
            while (start > 0 && is_line_break(text[start - 1]))
                start--;
            break;
        }
    }
    for (size_t at = start; width > 0 && (int64_t)(last - start) >= width && at < last; at++) {
        if (char_is_blank(text[at]) || is_line_break(text[at]))
            return at;
    }
    return start;
}

Value php_hebrev(String *string, int64_t max_chars_per_line)
{
    if (!string->length)
        return value_string(string_empty());
    String *mirrored = mirror(string_span(string));
    String *result = string_alloc(string->length);
    char *text = mirrored->data, *to = result->data;
    for (size_t end = string->length, start; end > 0; end = start) {
        start = line_start(text, end - 1, max_chars_per_line);
        if (char_is_blank(text[start]))
            text[start] = '\n';
        size_t words = start;
        while (words < end && is_line_break(text[words]))
            words++;
        to = write_span(to, (Span){text + words, end - words});
        to = write_span(to, (Span){text + start, words - start});
    }
    string_release(mirrored);
    return value_string(result);
}
