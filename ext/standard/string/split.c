/* Between strings and lists of them. */
#include "ext/standard/string/split.stub.h"

#include "ext/standard/string/lanes.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

Value php_explode(String *separator, String *string, int64_t limit)
{
    if (UNLIKELY(!separator->length))
        return throw_empty_argument(1);
    Span rest = string_span(string);
    Span needle = string_span(separator);
    /* Counting first sizes the list exactly; a small limit does that already. */
    int64_t pieces = limit >= 0 && limit <= 8 ? MAX(limit, 1) : (int64_t)span_count(rest, needle) + 1;
    pieces = limit < 0 ? pieces + limit : MIN(pieces, MAX(limit, 1));
    if (pieces <= 0)
        return value_array(array_empty());

    Array *list = array_new((size_t)pieces);
    ByteCursor cursor = byte_cursor(rest, needle.data[0]);
    for (int64_t cuts = pieces - (limit >= 0); cuts > 0; cuts--) {
        const char *found = needle.length == 1 ? byte_cursor_next(&cursor) : span_find(rest, needle);
        if (!found)
            break;
        array_push_reserved(list, value_string(string_of_part(span_between(rest.data, found))));
        rest = span_between(found + needle.length, span_end(rest));
    }
    if (limit >= 0)
        array_push_reserved(list, value_of_part(string, rest));
    return value_array(list);
}

static Value join_values(Span glue, const Array *pieces)
{
    StringBuilder text = {0};
    Span before = SPAN("");
    array_each(entry, pieces) {
        builder_append(&text, before);
        before = glue;
        if (!builder_append_value(&text, entry_value(entry)))
            break;
    }
    return value_string(builder_finish(&text));
}

/* Strings and ints, the usual pieces, are measured first and then written in place. */
static Value join(Span glue, const Array *pieces)
{
    size_t count = array_count(pieces);
    if (!count)
        return value_string(string_empty());
    size_t length = glue.length * (count - 1);
    array_each(entry, pieces) {
        if (LIKELY(entry.slot->type == TYPE_STRING) && count == 1)
            return value_retain(*entry.slot);
        if (entry.slot->type != TYPE_STRING && entry.slot->type != TYPE_INT)
            return join_values(glue, pieces);
        length += entry.slot->type == TYPE_STRING ? entry.slot->string->length
                                                  : int_text_length(entry.slot->integer);
    }
    String *result = string_alloc(length);
    char *to = result->data;
    array_each(entry, pieces) {
        to = entry.slot->type == TYPE_STRING ? write_span(to, string_span(entry.slot->string))
                                             : write_int(to, entry.slot->integer);
        if (--count && glue.length == 1)
            *to++ = glue.data[0];
        else if (count)
            to = write_span(to, glue);
    }
    return value_string(result);
}

Value php_implode(Value separator, Array *array)
{
    if (array && separator.type == TYPE_STRING)
        return join(string_span(separator.string), array);
    if (array)
        return throw_argument_type_error(1, "must be of type string, array given");
    if (separator.type != TYPE_ARRAY)
        return throw_type_error(
            "%s(): If argument #1 ($separator) is of type string, argument #2 ($array) must be of "
            "type array, null given",
            running_function_name());
    return join(SPAN(""), separator.array);
}

Value php_str_split(String *string, int64_t length)
{
    if (length < 1)
        return throw_nonpositive_argument(2);
    if (!string->length)
        return value_array(array_empty());
    size_t size = (size_t)MIN(length, string->length);
    Array *list = array_new((string->length + size - 1) / size);
    for (size_t at = 0; at < string->length; at += size)
        array_push_reserved(list,
                            value_of_part(string, (Span){string->data + at, MIN(size, string->length - at)}));
    return value_array(list);
}

typedef struct Tokenizer {
    String *subject;
    size_t position;
} Tokenizer;

static RequestState tokenizer_state = {.size = sizeof(Tokenizer)};

Value php_strtok(String *string, String *token)
{
    Tokenizer *state = request_state(&tokenizer_state);
    if (token) {
        string_release_nullable(state->subject);
        *state = (Tokenizer){string_retain(string), 0};
    }
    if (!state->subject) {
        builtin_warning("Both arguments must be provided when starting tokenization");
        return value_bool(false);
    }
    Span text = string_span(state->subject);
    if (state->position >= text.length)
        return value_bool(false);
    ByteSet delimiters = byte_set_of(string_span(token ? token : string));
    size_t start = state->position;
    while (start < text.length && byte_set_has(&delimiters, text.data[start]))
        start++;
    size_t end = start;
    while (end < text.length && !byte_set_has(&delimiters, text.data[end]))
        end++;
    state->position = end + 1;
    if (start < end)
        return value_of_part(state->subject, (Span){text.data + start, end - start});
    string_release(state->subject);
    state->subject = NULL;
    return value_bool(false);
}

Value php_str_word_count(String *string, int64_t format, String *characters)
{
    enum { WORD_COUNT, WORD_LIST, WORDS_BY_OFFSET };
    if (format < WORD_COUNT || format > WORDS_BY_OFFSET)
        return throw_argument_value_error(2, "must be a valid format value");
    ByteSet extra = characters && string->length ? byte_set_of_ranges(string_span(characters)) : (ByteSet){0};
    const char *at = string->data;
    const char *end = at + string->length;
    if ((*at == '\'' || *at == '-') && !byte_set_has(&extra, *at))
        at++;
    if (string->length && end[-1] == '-' && !byte_set_has(&extra, '-'))
        end--;

    Array *words = array_empty();
    int64_t count = 0;
    for (; at < end; at++) {
        const char *start = at;
        while (at < end && (char_is_alpha(*at) || *at == '\'' || *at == '-' || byte_set_has(&extra, *at)))
            at++;
        if (at > start && format != WORD_COUNT)
            array_set_int(&words, format == WORD_LIST ? count : start - string->data,
                          value_from_span(span_between(start, at)));
        count += at > start;
    }
    return format == WORD_COUNT ? value_int(count) : value_array(words);
}

Value php_count_chars(String *string, int64_t mode)
{
    enum { ALL_COUNTS, USED_COUNTS, UNUSED_COUNTS, USED_BYTES, UNUSED_BYTES };
    if (mode < ALL_COUNTS || mode > UNUSED_BYTES)
        return throw_argument_value_error(2, "must be between 0 and 4 (inclusive)");
    uint32_t counts[256] = {0};
    for (size_t i = 0; i < string->length; i++)
        counts[(unsigned char)string->data[i]]++;

    Array *table = mode == USED_COUNTS ? array_new_hash(MIN(string->length, 32)) : array_empty();
    StringBuilder bytes = {0};
    for (int byte = 0; byte < 256; byte++) {
        if (mode != ALL_COUNTS && (counts[byte] != 0) != (mode == USED_COUNTS || mode == USED_BYTES))
            continue;
        if (mode >= USED_BYTES)
            builder_append_char(&bytes, (char)byte);
        else
            array_set_int(&table, byte, value_int(counts[byte]));
    }
    return mode >= USED_BYTES ? value_string(builder_finish(&bytes)) : value_array(table);
}
