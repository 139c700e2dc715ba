/* The filters that validate numbers, booleans and patterns. */
#include "ext/filter/filter.h"

#include "base/trim.h"
#include "ext/pcre/matcher.h"
#include "ext/standard/encoding/settings.h"
#include "vm/array/key.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

#include <math.h>

static Span trimmed(const String *string)
{
    return span_trim(string_span(string), SPAN(" \t\n\v\r"));
}

static bool parse_unsigned(Span digits, unsigned base, int64_t *number)
{
    uint64_t total = 0;
    for (size_t i = 0; i < digits.length; i++) {
        unsigned digit = char_digit_value(digits.data[i]);
        if (digit >= base || __builtin_mul_overflow(total, base, &total) ||
            __builtin_add_overflow(total, digit, &total))
            return false;
    }
    *number = (int64_t)total;
    return digits.length > 0;
}

static bool parse_int(Span text, int64_t flags, int64_t *number)
{
    if (text.length > 1 && text.data[0] == '0') {
        char marker = ascii_lower(text.data[1]);
        if (marker == 'x')
            return flags & ALLOW_HEX && parse_unsigned(span_from(text, 2), 16, number);
        return flags & ALLOW_OCTAL && parse_unsigned(span_from(text, marker == 'o' ? 2 : 1), 8, number);
    }
    if (span_equal(text, SPAN("-9223372036854775808"))) {
        *number = INT64_MIN;
        return true;
    }
    bool has_idle_sign = text.length > 1 && char_is_digit(text.data[1]) &&
                         (text.data[0] == '+' || span_equal(text, SPAN("-0")));
    return key_is_integer_like(span_from(text, has_idle_sign), number);
}

Value validate_int(String *text, const FilterSettings *settings)
{
    Value least = filter_option(settings, "min_range");
    Value most = filter_option(settings, "max_range");
    int64_t number;
    bool passes = parse_int(trimmed(text), settings->flags, &number) &&
                  (!least.type || number >= value_to_int(least)) &&
                  (!most.type || number <= value_to_int(most));
    return passes ? value_int(number) : value_undef();
}

Value validate_bool(String *text, const FilterSettings *settings)
{
    Span word = trimmed(text);
    static const struct {
        char text[sizeof("false")];
        uint8_t length;
        bool meaning;
    } words[] = {{"1", 1, true},  {"0", 1},   {"true", 4, true}, {"false", 5}, {"", 0},
                 {"on", 2, true}, {"off", 3}, {"yes", 3, true},  {"no", 2}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (word.length == words[i].length && span_equal_folded(word, (Span){words[i].text, word.length}))
            return value_bool(words[i].meaning);
    }
    return value_undef();
}

/* Copies the number without its separators of thousands, and with "." as its point. */
static bool normalize_float(StringBuilder *plain, Span text, char point, const char *separators)
{
    size_t at = text.length && (text.data[0] == '-' || text.data[0] == '+');
    builder_append(plain, (Span){text.data, at});
    for (bool is_first = true;; is_first = false, at++) {
        size_t start = at;
        while (at < text.length && char_is_digit(text.data[at]))
            builder_append_char(plain, text.data[at++]);
        char next = at < text.length ? text.data[at] : '\0';
        bool is_last = !next || next == point || !strchr(separators, next);
        if (is_first ? !is_last && (at == start || at - start > 3) : at - start != 3)
            return false;
        if (is_last)
            break;
    }
    if (at < text.length && text.data[at] == '.' && point != '.')
        return false;
    if (at < text.length && text.data[at] == point) {
        builder_append_char(plain, '.');
        at++;
    }
    builder_append(plain, span_from(text, at));
    return true;
}

static bool underflows(Span text, double number)
{
    for (size_t i = 0; number == 0 && i < text.length && ascii_lower(text.data[i]) != 'e'; i++) {
        if (text.data[i] >= '1' && text.data[i] <= '9')
            return true;
    }
    return false;
}

Value validate_float(String *text, const FilterSettings *settings)
{
    Value point = filter_option(settings, "decimal");
    Value thousand = filter_option(settings, "thousand");
    if (point.type == TYPE_STRING && point.string->length != 1)
        return throw_value_error("%s(): \"decimal\" option must be one character long",
                                 running_function_name());
    if (thousand.type == TYPE_STRING && !thousand.string->length)
        return throw_value_error("%s(): \"thousand\" option must not be empty", running_function_name());
    const char *separators = !(settings->flags & ALLOW_THOUSANDS) ? ""
                             : thousand.type == TYPE_STRING       ? thousand.string->data
                                                                  : "',.";

    StringBuilder plain = {0};
    size_t used = 0;
    bool passes = normalize_float(&plain, trimmed(text),
                                  point.type == TYPE_STRING ? point.string->data[0] : '.', separators);
    double number = float_parse(builder_span(&plain), &used);
    passes = passes && used && used == plain.length && isfinite(number) &&
             !underflows(builder_span(&plain), number);
    builder_discard(&plain);
    Value least = filter_option(settings, "min_range");
    Value most = filter_option(settings, "max_range");
    passes = passes && (!least.type || number >= value_to_float(least)) &&
             (!most.type || number <= value_to_float(most));
    return passes ? value_float(number) : value_undef();
}

Value validate_regexp(String *text, const FilterSettings *settings)
{
    Value source = filter_option(settings, "regexp");
    if (source.type != TYPE_STRING)
        return throw_value_error("%s(): \"regexp\" option is missing", running_function_name());
    const Pattern *pattern = pattern_require(source.string);
    if (!pattern)
        return value_undef();
    Matcher matcher = matcher_start(pattern, text, 0);
    return text_if(matcher_next(&matcher), text);
}
