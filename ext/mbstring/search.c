/* Searching. In UTF-8 a match of bytes is a match of characters. */
#include "ext/mbstring/search.stub.h"

#include "ext/mbstring/encoding.h"
#include "ext/mbstring/unicode.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/request/diagnostics.h"

typedef enum SearchMode { SEARCH_FIRST = 0, SEARCH_LAST = 1, SEARCH_FOLDED = 2 } SearchMode;

/* Simple folding keeps the number of characters. */
static String *searchable(const Encoding *encoding, String *bytes, SearchMode mode)
{
    String *text = encoding_decode(encoding, bytes);
    return mode & SEARCH_FOLDED ? text_convert_case(text, CASE_FOLD | CASE_SIMPLE, encoding) : text;
}

static Value text_position(Span haystack, Span needle, int64_t offset, bool wants_last)
{
    int64_t count = offset ? (int64_t)text_length(haystack) : 0;
    if (offset > count || offset < -count)
        return throw_outside_haystack(3);
    Span range =
        span_between(text_skip(haystack, (size_t)(offset < 0 ? offset + count : offset)), span_end(haystack));
    if (wants_last && offset < 0)
        range = span_between(haystack.data, text_skip(range, text_length(needle)));
    const char *found = wants_last ? span_find_last(range, needle) : span_find(range, needle);
    return found ? value_int((int64_t)text_length(span_between(haystack.data, found))) : value_bool(false);
}

static Value position(String *haystack, String *needle, int64_t offset, const Encoding *encoding,
                      SearchMode mode)
{
    if (!encoding)
        return value_thrown();
    if (encoding_is_utf8(encoding) && !(mode & SEARCH_FOLDED)) /* so invalid bytes match only themselves */
        return text_position(string_span(haystack), string_span(needle), offset, mode & SEARCH_LAST);
    String *text = searchable(encoding, haystack, mode);
    String *wanted = searchable(encoding, needle, mode);
    Value result = text_position(string_span(text), string_span(wanted), offset, mode & SEARCH_LAST);
    string_release(wanted);
    string_release(text);
    return result;
}

Value php_mb_strpos(String *haystack, String *needle, int64_t offset, String *encoding)
{
    return position(haystack, needle, offset, encoding_argument(encoding, 4), SEARCH_FIRST);
}

Value php_mb_strrpos(String *haystack, String *needle, int64_t offset, String *encoding)
{
    return position(haystack, needle, offset, encoding_argument(encoding, 4), SEARCH_LAST);
}

Value php_mb_stripos(String *haystack, String *needle, int64_t offset, String *encoding)
{
    return position(haystack, needle, offset, encoding_argument(encoding, 4), SEARCH_FOLDED);
}

Value php_mb_strripos(String *haystack, String *needle, int64_t offset, String *encoding)
{
    return position(haystack, needle, offset, encoding_argument(encoding, 4), SEARCH_LAST | SEARCH_FOLDED);
}

static Value side_of(String *haystack, String *needle, bool is_before, const Encoding *encoding,
                     SearchMode mode)
{
    Value index = position(haystack, needle, 0, encoding, mode);
    if (index.type != TYPE_INT)
        return index;
    String *text = encoding_decode(encoding, haystack);
    const char *found = text_skip(string_span(text), (size_t)index.integer);
    Value side = value_of_part(text, is_before ? span_between(text->data, found)
                                               : span_between(found, text->data + text->length));
    string_release(text);
    return value_string(encoding_encode(encoding, side.string));
}

Value php_mb_strstr(String *haystack, String *needle, bool before_needle, String *encoding)
{
    return side_of(haystack, needle, before_needle, encoding_argument(encoding, 4), SEARCH_FIRST);
}

Value php_mb_strrchr(String *haystack, String *needle, bool before_needle, String *encoding)
{
    return side_of(haystack, needle, before_needle, encoding_argument(encoding, 4), SEARCH_LAST);
}

Value php_mb_stristr(String *haystack, String *needle, bool before_needle, String *encoding)
{
    return side_of(haystack, needle, before_needle, encoding_argument(encoding, 4), SEARCH_FOLDED);
}

Value php_mb_strrichr(String *haystack, String *needle, bool before_needle, String *encoding)
{
    return side_of(haystack, needle, before_needle, encoding_argument(encoding, 4),
                   SEARCH_LAST | SEARCH_FOLDED);
}

Value php_mb_substr_count(String *haystack, String *needle, String *encoding_name)
{
    if (!needle->length)
        return throw_empty_argument(2);
    const Encoding *encoding = encoding_argument(encoding_name, 3);
    if (!encoding)
        return value_thrown();
    String *text = encoding_decode(encoding, haystack);
    String *wanted = encoding_decode(encoding, needle);
    Value count = wanted->length ? value_int((int64_t)span_count(string_span(text), string_span(wanted)))
                                 : throw_empty_argument(2);
    string_release(wanted);
    string_release(text);
    return count;
}
