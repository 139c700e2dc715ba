/* Taking parts of a string, and single bytes. */
#include "ext/standard/string/slice.stub.h"

#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

Value php_strlen(String *string)
{
    return value_int(string->length);
}

Value php_substr(String *string, int64_t offset, Value length)
{
    return value_of_part(string, span_clamp(string_span(string), offset, int_or(length, INT64_MAX)));
}

/* An argument of substr_replace, which is one value for all subjects or an array with one for each. */
typedef struct PerSubject {
    Value argument;
    ArrayPosition next;
} PerSubject;

/* Borrowed; UNDEF once an array has run out. */
static Value next_for_subject(PerSubject *source)
{
    if (source->argument.type != TYPE_ARRAY)
        return source->argument;
    const Array *array = source->argument.array;
    ArrayPosition position = array_seek(array, source->next);
    if (position >= array_end(array))
        return value_undef();
    source->next = position + 1;
    return value_deref(*array_value_at(array, position));
}

static Value replace_range(const String *string, const String *replacement, int64_t offset, int64_t length)
{
    Span whole = string_span(string);
    Span removed = span_clamp(whole, offset, length);
    return value_string(string_concat_spans(span_between(whole.data, removed.data), string_span(replacement),
                                            span_between(span_end(removed), span_end(whole))));
}

static Value splice(Value subject, PerSubject *replacements, PerSubject *offsets, PerSubject *lengths)
{
    String *string = value_to_string(subject);
    if (!string)
        return value_thrown();
    int64_t offset = value_to_int(next_for_subject(offsets));
    Value length = next_for_subject(lengths);
    bool takes_rest = length.type == TYPE_UNDEF || lengths->argument.type == TYPE_NULL;
    int64_t count = takes_rest ? INT64_MAX : value_to_int(length);
    String *replacement = value_to_string(next_for_subject(replacements));
    Value result = replacement ? replace_range(string, replacement, offset, count) : value_thrown();
    string_release_nullable(replacement);
    string_release(string);
    return result;
}

Value php_substr_replace(Value string, Value replace, Value offset, Value length)
{
    if (string.type == TYPE_STRING && replace.type == TYPE_STRING && offset.type == TYPE_INT &&
        length.type != TYPE_ARRAY)
        return replace_range(string.string, replace.string, offset.integer, int_or(length, INT64_MAX));
    PerSubject replacements = {replace};
    PerSubject offsets = {offset};
    PerSubject lengths = {length};
    if (string.type == TYPE_STRING) {
        if (offset.type == TYPE_ARRAY || length.type == TYPE_ARRAY)
            return throw_argument_type_error(offset.type == TYPE_ARRAY ? 3 : 4,
                                             "cannot be an array when working on a single string");
        return splice(string, &replacements, &offsets, &lengths);
    }
    Array *results = array_new(array_count(string.array));
    array_each(entry, string.array) {
        Value result = splice(entry_value(entry), &replacements, &offsets, &lengths);
        if (value_is_thrown(result))
            break;
        array_set(&results, entry_key(entry), result);
    }
    return value_array(results);
}

typedef enum Sides { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_BOTH = 3 } Sides;

ALWAYS_INLINE bool is_blank(const void *unused, char c)
{
    const uint64_t blanks = 1ULL << ' ' | 1 << '\n' | 1 << '\r' | 1 << '\t' | 1 << '\v' | 1 << '\0';
    return (unsigned char)c <= ' ' && blanks >> c & 1;
}

ALWAYS_INLINE bool is_same_byte(const void *byte, char c)
{
    return c == *(const char *)byte;
}

ALWAYS_INLINE bool is_in_short_list(const void *characters, char c)
{
    const String *list = characters;
    return c == list->data[0] || c == list->data[1] || c == list->data[list->length - 1];
}

ALWAYS_INLINE bool is_in_set(const void *set, char c)
{
    return byte_set_has(set, c);
}

ALWAYS_INLINE Span strip(Span text, Sides sides, bool (*is_stripped)(const void *, char), const void *data)
{
    while (sides & SIDE_LEFT && text.length && is_stripped(data, text.data[0]))
        text = span_from(text, 1);
    while (sides & SIDE_RIGHT && text.length && is_stripped(data, text.data[text.length - 1]))
        text.length--;
    return text;
}

NOINLINE static Span strip_ranges(Span text, Sides sides, const String *characters)
{
    ByteSet set = byte_set_of_ranges(string_span(characters));
    return strip(text, sides, is_in_set, &set);
}

ALWAYS_INLINE Value trim(String *string, const String *characters, Sides sides)
{
    Span text = string_span(string);
    if (LIKELY(string_is(characters, " \n\r\t\v\0")))
        text = strip(text, sides, is_blank, NULL);
    else if (characters->length == 1)
        text = strip(text, sides, is_same_byte, characters->data);
    else if ((characters->length == 2 || characters->length == 3) && characters->data[1] != '.')
        text = strip(text, sides, is_in_short_list, characters);
    else
        text = strip_ranges(text, sides, characters);
    return value_of_part(string, text);
}

Value php_trim(String *string, String *characters)
{
    return trim(string, characters, SIDE_BOTH);
}

Value php_ltrim(String *string, String *characters)
{
    return trim(string, characters, SIDE_LEFT);
}

Value php_rtrim(String *string, String *characters)
{
    return trim(string, characters, SIDE_RIGHT);
}

Value php_ord(String *character)
{
    if (UNLIKELY(character->length == 0))
        builtin_deprecated("Providing an empty string is deprecated");
    else if (UNLIKELY(character->length > 1))
        builtin_deprecated(
            "Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead");
    return value_int((unsigned char)character->data[0]);
}

Value php_chr(int64_t codepoint)
{
    if (UNLIKELY((uint64_t)codepoint > 255))
        builtin_deprecated(
            "Providing a value not in-between 0 and 255 is deprecated, this is because a byte value "
            "must be in the [0, 255] interval. The value used will be constrained using %% 256");
    return value_string(string_of_byte((unsigned char)codepoint));
}

Value php_strrev(String *string)
{
    size_t length = string->length;
    String *reversed = string_alloc(length);
    size_t at = 0;
    for (; at + 8 <= length; at += 8) {
        uint64_t word = __builtin_bswap64(bytes_load64(string->data + length - at - 8));
        memcpy(reversed->data + at, &word, sizeof(word));
    }
    for (; at < length; at++)
        reversed->data[at] = string->data[length - 1 - at];
    return value_string(reversed);
}
