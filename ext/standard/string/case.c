/* Changing ASCII letters. */
#include "ext/standard/string/case.stub.h"

#include "ext/standard/string/byte_set.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/string/part.h"
#include "vm/request/diagnostics.h"
#include "vm/value/operators.h"

Value php_strtolower(String *string)
{
    return value_string(string_to_lower(string));
}

Value php_strtoupper(String *string)
{
    return value_string(string_to_upper(string));
}

static Value with_first_byte(String *string, char first)
{
    if (first == string->data[0])
        return value_string(string_retain(string));
    String *copy = string_mutable_copy(string);
    copy->data[0] = first;
    return value_string(copy);
}

Value php_ucfirst(String *string)
{
    return with_first_byte(string, ascii_upper(string->data[0]));
}

Value php_lcfirst(String *string)
{
    return with_first_byte(string, ascii_lower(string->data[0]));
}

/* For the default separators: a letter's lane is judged by the byte before it. */
static void capitalize_after_spaces(char *to, Span text)
{
    to[0] = ascii_upper(text.data[0]);
    for (size_t at = 1, last = text.length - LANE_COUNT;; at = MIN(at + LANE_COUNT, last)) {
        Lanes bytes = lanes_load(text.data + at), before = lanes_load(text.data + at - 1);
        Lanes starts = (before == ' ') | ((before >= '\t') & (before <= '\r'));
        bytes -= starts & (bytes >= 'a') & (bytes <= 'z') & ('a' - 'A');
        memcpy(to + at, &bytes, sizeof(bytes));
        if (at == last)
            return;
    }
}

Value php_ucwords(String *string, String *separators)
{
    if (!string->length)
        return value_string(string_empty());
    if (string->length > LANE_COUNT && string_is(separators, " \t\r\n\f\v")) {
        String *capitalized = string_alloc(string->length);
        capitalize_after_spaces(capitalized->data, string_span(string));
        return value_string(capitalized);
    }
    ByteSet set = byte_set_of_ranges(string_span(separators));
    String *result = string_mutable_copy(string);
    for (char *at = result->data, *end = at + result->length; at < end; at++) {
        *at = ascii_upper(*at);
        while (at < end && !byte_set_has(&set, *at))
            at++;
    }
    return value_string(result);
}

Value php_str_rot13(String *string)
{
    String *result = string_alloc(string->length);
    for (size_t i = 0; i < string->length; i++) {
        char c = string->data[i];
        result->data[i] = (char)(!char_is_alpha(c) ? c : ascii_lower(c) < 'n' ? c + 13 : c - 13);
    }
    return value_string(result);
}

static bool check_countable(const String *string)
{
    size_t at = 0;
    while (char_is_alnum(string->data[at]))
        at++;
    if (!string->length)
        throw_empty_argument(1);
    else if (at < string->length)
        throw_argument_value_error(1, "must be composed only of alphanumeric ASCII characters");
    return at && at == string->length;
}

Value php_str_increment(String *string)
{
    return check_countable(string) ? value_string(string_increment(string)) : value_thrown();
}

Value php_str_decrement(String *string)
{
    if (!check_countable(string))
        return value_thrown();
    if (string->data[0] == '0' || (string->length == 1 && ascii_lower(string->data[0]) == 'a'))
        return throw_argument_value_error(1, "\"%s\" is out of decrement range", string->data);

    String *result = string_mutable_copy(string);
    bool borrows = true;
    for (size_t at = result->length; borrows && at-- > 0;) {
        char *c = &result->data[at];
        borrows = *c == 'a' || *c == 'A' || *c == '0';
        *c = (char)(*c + (!borrows ? -1 : *c == '0' ? 9 : 25));
    }
    size_t dropped = borrows || (result->data[0] == '0' && result->length > 1);
    Value rest = value_of_part(result, span_from(string_span(result), dropped));
    string_release(result);
    return rest;
}
