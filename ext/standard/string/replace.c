/* str_replace and str_ireplace. */
#include "ext/standard/string/replace.stub.h"

#include "ext/standard/string/lanes.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

/* So many occurrences are found at a time. Mostly that is all of them, and the result is made at its size. */
enum { REMEMBERED_MATCHES = 64 };

NOINLINE static String *replace_from(Span text, const char *next, Span needle, Span replacement, Finder *find,
                                     int64_t *total)
{
    const char *from = text.data, *end = span_end(text);
    String *result = NULL;
    size_t written = 0;
    do {
        const char *matches[REMEMBERED_MATCHES];
        size_t count = 0;
        for (; next && count < REMEMBERED_MATCHES;
             next = find(span_between(next + needle.length, end), needle))
            matches[count++] = next;
        *total += (int64_t)count;
        size_t length = written + (size_t)(end - from) - count * needle.length + count * replacement.length;
        if (!result)
            result = string_alloc(length);
        else if (length > result->length)
            result = string_resize(result,
                                   next ? MAX(MIN(length + length / 4, STRING_MAX_LENGTH), length) : length);
        char *to = result->data + written;
        for (size_t i = 0; i < count; from = matches[i++] + needle.length)
            to = write_span(write_span(to, span_between(from, matches[i])), replacement);
        written = (size_t)(to - result->data);
    } while (next);
    write_span(result->data + written, span_between(from, end));
    written += (size_t)(end - from);
    return written == result->length ? result : string_shrink(result, written);
}

NOINLINE static String *replace_byte(Span text, char byte, Span replacement, int64_t *total)
{
    size_t count = span_count(text, (Span){&byte, 1});
    *total += (int64_t)count;
    String *result = string_alloc(text.length - count + count * replacement.length);
    char *to = result->data;
    const char *from = text.data;
    ByteCursor cursor = byte_cursor(text, byte);
    for (const char *match; (match = byte_cursor_next(&cursor)); from = match + 1)
        to = write_span(write_span(to, span_between(from, match)), replacement);
    write_span(to, span_between(from, span_end(text)));
    return result;
}

/* Takes the subject. */
ALWAYS_INLINE String *replace_all(String *subject, Span needle, Span replacement, Finder *find,
                                  int64_t *total)
{
    const char *first = needle.length ? find(string_span(subject), needle) : NULL;
    if (!first)
        return subject;
    String *result = needle.length == 1 && find == span_find
                         ? replace_byte(string_span(subject), needle.data[0], replacement, total)
                         : replace_from(string_span(subject), first, needle, replacement, find, total);
    string_release(subject);
    return result;
}

/* Takes the subject, and applies each search in turn. */
static String *replace_each(String *subject, const Array *searches, Value replace, Finder *find,
                            int64_t *total)
{
    bool has_list = replace.type == TYPE_ARRAY;
    ArrayEntry next = array_entries_from(has_list ? replace.array : array_empty(), 0);
    array_each(entry, searches) {
        if (!subject->length)
            break;
        Value plain = !has_list ? replace : entry_settle(&next) ? *next.slot : value_undef();
        if (LIKELY(entry.slot->type == TYPE_STRING && plain.type == TYPE_STRING)) {
            subject =
                replace_all(subject, string_span(entry.slot->string), string_span(plain.string), find, total);
            if (has_list)
                entry_step(&next);
            continue;
        }
        String *needle = value_to_string(entry_value(entry));
        if (!needle)
            break;
        String *replacement = has_list ? string_empty() : string_retain(replace.string);
        if (entry_settle(&next)) {
            replacement = value_to_string(entry_value(next));
            entry_step(&next);
        }
        if (replacement)
            subject = replace_all(subject, string_span(needle), string_span(replacement), find, total);
        string_release(needle);
        if (!replacement)
            break;
        string_release(replacement);
    }
    return subject;
}

/* Takes the subject. */
ALWAYS_INLINE Value replace_in(String *subject, Value search, Value replace, Finder *find, int64_t *total)
{
    if (search.type == TYPE_ARRAY)
        return value_string(replace_each(subject, search.array, replace, find, total));
    return value_string(
        replace_all(subject, string_span(search.string), string_span(replace.string), find, total));
}

NOINLINE static Value replace_in_each(const Array *subjects, Value search, Value replace, Finder *find,
                                      int64_t *total)
{
    Array *results = array_new(array_count(subjects));
    array_each(entry, subjects) {
        String *subject = value_to_string(entry_value(entry));
        if (!subject)
            break;
        array_set(&results, entry_key(entry), replace_in(subject, search, replace, find, total));
    }
    return value_array(results);
}

ALWAYS_INLINE Value replace_counting(Value search, Value replace, Value subject, Value *count, Finder *find)
{
    if (UNLIKELY(search.type == TYPE_STRING && replace.type == TYPE_ARRAY))
        return throw_argument_type_error(2, "must be of type string when argument #1 ($search) is a string");
    int64_t total = 0;
    Value result = subject.type == TYPE_STRING
                       ? replace_in(string_retain(subject.string), search, replace, find, &total)
                       : replace_in_each(subject.array, search, replace, find, &total);
    if (count)
        place_assign(count, value_int(total));
    return result;
}

Value php_str_replace(Value search, Value replace, Value subject, Value *count)
{
    return replace_counting(search, replace, subject, count, span_find);
}

Value php_str_ireplace(Value search, Value replace, Value subject, Value *count)
{
    return replace_counting(search, replace, subject, count, span_find_folded);
}
