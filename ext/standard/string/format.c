#include "ext/standard/string/format.h"

#include "base/chars.h"
#include "ext/standard/math/decimal.h"
#include "ext/standard/string/format.stub.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/string/locale.h"
#include "ext/standard/string/part.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { NEXT_ARGUMENT = -1, NO_PRECISION = -2, DEFAULT_PRECISION = 6, MAX_FLOAT_PRECISION = 53 };

/* What stands between a % and its conversion letter. */
typedef struct Directive {
    int argument;
    int width;
    int precision;
    char padding;
    bool aligns_left;
    bool shows_plus;
} Directive;

typedef struct Formatter {
    StringBuilder text;
    const char *at, *end; /* in the format, which ends in a NUL */
    const Value *values;
    uint32_t count;
    uint32_t next;
    uint32_t needed; /* how many values it would take, if that is more than `count` */
} Formatter;

/* Padding with zeroes goes after the sign of a number. */
static void append_padded(StringBuilder *text, const Directive *directive, Span bytes, bool has_sign)
{
    if (LIKELY((size_t)directive->width <= bytes.length)) {
        builder_append(text, bytes);
        return;
    }
    size_t missing = (size_t)directive->width - bytes.length;
    size_t before = directive->aligns_left ? bytes.length : has_sign && directive->padding == '0';
    builder_append(text, (Span){bytes.data, before});
    builder_append_repeated(text, directive->padding, missing);
    builder_append(text, span_from(bytes, before));
}

static bool append_string(StringBuilder *text, const Directive *directive, Value value)
{
    String *string = value_to_string(value);
    if (!string)
        return false;
    size_t limit = directive->precision < 0 ? SIZE_MAX : (size_t)directive->precision;
    append_padded(text, directive, (Span){string->data, MIN(string->length, limit)}, false);
    string_release(string);
    return true;
}

static void append_decimal(StringBuilder *text, Directive directive, uint64_t magnitude, char sign)
{
    char buffer[INT_TEXT_SIZE];
    char *end = buffer + sizeof(buffer);
    char *at = end;
    do
        *--at = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (sign)
        *--at = sign;
    if (directive.aligns_left && directive.padding == '0')
        directive.padding = ' ';
    append_padded(text, &directive, span_between(at, end), sign);
}

static char sign_of(const Directive *directive, bool is_negative)
{
    return (char)(is_negative ? '-' : directive->shows_plus ? '+' : '\0');
}

static void append_bits(StringBuilder *text, const Directive *directive, uint64_t number, int bits,
                        const char *digits)
{
    char buffer[64];
    char *end = buffer + sizeof(buffer);
    char *at = end;
    do
        *--at = digits[number & ((1U << bits) - 1)];
    while (number >>= bits);
    /* PHP prints no digits at all when these conversions are given a precision. */
    append_padded(text, directive, span_between(directive->precision < 0 ? at : end, end), false);
}

static Span format_scientific(char *buffer, double magnitude, int places, char letter)
{
    FloatDigits digits;
    float_digits(&digits, magnitude, places + 1);
    char *to = buffer;
    for (int i = 0; i <= places; i++) {
        if (i == 1)
            *to++ = '.';
        *to++ = i < digits.count ? digits.digits[i] : '0';
    }
    return span_between(buffer, to + snprintf(to, 16, "%c%+d", letter, digits.point - 1));
}

static void replace_byte(char *start, char *end, char from, char to)
{
    char *found = from == to ? NULL : memchr(start, from, (size_t)(end - start));
    if (found)
        *found = to;
}

static void append_float(StringBuilder *text, const Directive *directive, double number, char letter)
{
    int precision = directive->precision == NO_PRECISION ? DEFAULT_PRECISION : directive->precision;
    if (precision > MAX_FLOAT_PRECISION) {
        builtin_notice("Requested precision of %d digits was truncated to PHP maximum of %d digits",
                       precision, MAX_FLOAT_PRECISION);
        precision = MAX_FLOAT_PRECISION;
    }
    if (!isfinite(number)) {
        builder_append_chars(text, isnan(number) ? "NaN" : number < 0 ? "-INF" : "INF");
        return;
    }
    char buffer[FIXED_TEXT_SIZE];
    char kind = ascii_lower(letter);
    bool is_general = kind == 'g' || kind == 'h';
    Span digits = is_general    ? format_float(buffer, fabs(number), precision ? precision : 1)
                  : kind == 'e' ? format_scientific(buffer, fabs(number), precision, letter)
                                : format_fixed(buffer, fabs(number), precision);

    char signed_text[FIXED_TEXT_SIZE];
    signed_text[0] = sign_of(directive, is_general ? signbit(number) : number < 0);
    char *end = write_span(signed_text + (signed_text[0] != '\0'), digits);
    if (is_general && letter == kind)
        replace_byte(signed_text, end, 'E', 'e');
    if (letter == 'f' || kind == 'g')
        replace_byte(signed_text, end, '.', locale_decimal_point());
    append_padded(text, directive, span_between(signed_text, end),
                  signed_text[0] == '-' || signed_text[0] == '+');
}

static bool append_conversion(Formatter *formatter, const Directive *directive, Value value)
{
    StringBuilder *text = &formatter->text;
    if (formatter->at == formatter->end) {
        throw_value_error("Missing format specifier at end of string");
        return false;
    }
    char letter = *formatter->at++;
    if (directive->precision == PRECISION_SHORTEST && ascii_lower(letter) != 'g' &&
        ascii_lower(letter) != 'h') {
        throw_value_error("Precision -1 is only supported for %%g, %%G, %%h and %%H");
        return false;
    }
    switch (letter) {
    case 's': return append_string(text, directive, value);
    case 'd': {
        int64_t number = value_to_int(value);
        append_decimal(text, *directive, number < 0 ? -(uint64_t)number : (uint64_t)number,
                       sign_of(directive, number < 0));
        break;
    }
    case 'u': append_decimal(text, *directive, (uint64_t)value_to_int(value), '\0'); break;
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G':
    case 'h':
    case 'H': append_float(text, directive, value_to_float(value), letter); break;
    case 'b': append_bits(text, directive, (uint64_t)value_to_int(value), 1, "01"); break;
    case 'o': append_bits(text, directive, (uint64_t)value_to_int(value), 3, "01234567"); break;
    case 'x': append_bits(text, directive, (uint64_t)value_to_int(value), 4, "0123456789abcdef"); break;
    case 'X': append_bits(text, directive, (uint64_t)value_to_int(value), 4, "0123456789ABCDEF"); break;
    case 'c': builder_append_char(text, (char)value_to_int(value)); break;
    case '%': builder_append_char(text, '%'); break;
    default: throw_value_error("Unknown format specifier \"%c\"", letter);
    }
    return !exception_pending();
}

/* Saturates at INT_MAX. */
static int parse_number(Formatter *formatter)
{
    int64_t number = 0;
    for (; char_is_digit(*formatter->at); formatter->at++)
        number = MIN(number * 10 + (*formatter->at - '0'), INT_MAX);
    return (int)number;
}

/* An optional "3$". */
static bool parse_argument(Formatter *formatter, int *argument)
{
    const char *start = formatter->at;
    int number = parse_number(formatter);
    if (*formatter->at != '$') {
        formatter->at = start;
        *argument = NEXT_ARGUMENT;
        return true;
    }
    if (number == 0 || number == INT_MAX) {
        throw_value_error("Argument number specifier must be greater than zero and less than %d", INT_MAX);
        return false;
    }
    formatter->at++;
    *argument = number - 1;
    return true;
}

/* Borrowed; UNDEF if there are too few. */
static Value take_value(Formatter *formatter, int argument)
{
    uint32_t index = argument == NEXT_ARGUMENT ? formatter->next++ : (uint32_t)argument;
    if (LIKELY(index < formatter->count))
        return value_deref(formatter->values[index]);
    formatter->needed = MAX(formatter->needed, index + 1);
    return value_undef();
}

/* A width or precision: digits, or a star that takes it from the values. */
static bool parse_amount(Formatter *formatter, const char *what, int least, int *amount)
{
    int64_t number;
    if (*formatter->at == '*') {
        int argument;
        formatter->at++;
        if (!parse_argument(formatter, &argument))
            return false;
        Value value = take_value(formatter, argument);
        if (value.type != TYPE_INT) {
            if (value.type != TYPE_UNDEF)
                throw_value_error("%s must be an integer", what);
            return false;
        }
        number = value.integer;
    } else {
        least = 0;
        number = parse_number(formatter);
        number += number == INT_MAX;
    }
    if (number < least || number > INT_MAX) {
        throw_value_error("%s must be between %d and %d", what, least, INT_MAX);
        return false;
    }
    *amount = (int)number;
    return true;
}

static bool parse_flags(Formatter *formatter, Directive *directive)
{
    for (;; formatter->at++) {
        switch (*formatter->at) {
        case ' ':
        case '0': directive->padding = *formatter->at; break;
        case '-': directive->aligns_left = true; break;
        case '+': directive->shows_plus = true; break;
        case '\'':
            if (formatter->end - formatter->at < 2) {
                throw_value_error("Missing padding character");
                return false;
            }
            directive->padding = *++formatter->at;
            break;
        default: return true;
        }
    }
}

/* False if it threw, or lacked a value. */
static bool parse_directive(Formatter *formatter, Directive *directive)
{
    if (!parse_argument(formatter, &directive->argument) || !parse_flags(formatter, directive) ||
        !parse_amount(formatter, "Width", 0, &directive->width))
        return false;
    if (*formatter->at != '.')
        return true;
    formatter->at++;
    if (*formatter->at != '*' && !char_is_digit(*formatter->at)) {
        /* A bare dot means no decimals, but cuts no string. */
        directive->precision = *formatter->at && strchr("eEfFgGhH", *formatter->at) ? 0 : NO_PRECISION;
        return true;
    }
    return parse_amount(formatter, "Precision", PRECISION_SHORTEST, &directive->precision);
}

/* From just after a %. False if it threw. */
static bool format_directive(Formatter *formatter)
{
    Directive directive = {.argument = NEXT_ARGUMENT, .precision = NO_PRECISION, .padding = ' '};
    if (!char_is_alpha(*formatter->at) && !parse_directive(formatter, &directive))
        return !exception_pending();
    formatter->at += *formatter->at == 'l';
    Value value = take_value(formatter, directive.argument);
    if (value.type == TYPE_UNDEF)
        return true;
    return append_conversion(formatter, &directive, value);
}

/* The result's likely size, so that most formats allocate once. */
static size_t estimate_length(const Formatter *formatter)
{
    size_t length = (size_t)(formatter->end - formatter->at);
    for (uint32_t i = 0; i < formatter->count; i++)
        length +=
            formatter->values[i].type == TYPE_STRING ? MIN(formatter->values[i].string->length, 1 << 14) : 12;
    return length;
}

/* NULL if it threw, or with `needed` set. */
static String *run(Formatter *formatter)
{
    builder_reserve(&formatter->text, estimate_length(formatter));
    bool is_ok = true;
    while (is_ok && formatter->at < formatter->end) {
        const char *percent = formatter->at;
        while (percent < formatter->end && *percent != '%')
            percent++;
        bool is_escaped = percent < formatter->end && percent[1] == '%';
        builder_append(&formatter->text, span_between(formatter->at, percent + is_escaped));
        if (percent == formatter->end)
            break;
        formatter->at = percent + 1 + is_escaped;
        is_ok = is_escaped || format_directive(formatter);
    }
    if (is_ok && !formatter->needed)
        return builder_finish(&formatter->text);
    builder_discard(&formatter->text);
    return NULL;
}

static Formatter formatter_of(const String *format, const Value *values, uint32_t count)
{
    return (Formatter){
        .at = format->data, .end = format->data + format->length, .values = values, .count = count};
}

ALWAYS_INLINE char *write_padding(char *to, char padding, size_t length, size_t width)
{
    for (; length < width; length++)
        *to++ = padding;
    return to;
}

ALWAYS_INLINE char *write_hex(char *to, uint64_t number, const char *digits, char padding, size_t width)
{
    size_t length = (size_t)(67 - __builtin_clzll(number | 1)) / 4;
    to = write_padding(to, padding, length, width);
    for (size_t i = length; i--; number >>= 4)
        to[i] = digits[number & 15];
    return to + length;
}

/* NULL unless it is "s" for a string or an int, or "d" or "x" for an int. */
ALWAYS_INLINE char *write_plainly(char *to, char letter, Value value, char padding, size_t width)
{
    if (value.type == TYPE_STRING && letter == 's')
        return write_span(write_padding(to, padding, value.string->length, width), string_span(value.string));
    if (value.type != TYPE_INT || (width && value.integer < 0))
        return NULL;
    if (letter == 's' || letter == 'd')
        return write_int(width ? write_padding(to, padding, int_text_length(value.integer), width) : to,
                         value.integer);
    if (ascii_lower(letter) == 'x')
        return write_hex(to, (uint64_t)value.integer, letter == 'x' ? "0123456789abcdef" : "0123456789ABCDEF",
                         padding, width);
    return NULL;
}

/* The usual case: a short result, from directives that have at most a width. Otherwise NULL. */
static String *format_plainly(const String *format, const Value *values, uint32_t count)
{
    char buffer[1024];
    char *to = buffer;
    size_t room = sizeof(buffer);
    if (__builtin_sub_overflow(room, format->length, &room))
        return NULL;
    const char *from = format->data;
    ByteCursor cursor = byte_cursor(string_span(format), '%');
    for (const char *percent; (percent = byte_cursor_next(&cursor)); values++, count--) {
        const char *letter = percent + 1;
        size_t width = 0;
        while (char_is_digit(*letter) && width < sizeof(buffer))
            width = width * 10 + (size_t)(*letter++ - '0');
        if (!count ||
            __builtin_sub_overflow(
                room, width + (values->type == TYPE_STRING ? values->string->length : INT_TEXT_SIZE), &room))
            return NULL;
        to = write_plainly(write_span(to, span_between(from, percent)), *letter, *values,
                           percent[1] == '0' ? '0' : ' ', width);
        if (!to)
            return NULL;
        from = letter + 1;
    }
    return string_of_span(
        span_between(buffer, write_span(to, span_between(from, format->data + format->length))));
}

String *format_values(const String *format, const Value *values, uint32_t count, uint32_t leading)
{
    String *plain = format_plainly(format, values, count);
    if (plain)
        return plain;
    Formatter formatter = formatter_of(format, values, count);
    String *result = run(&formatter);
    if (!result && !exception_pending())
        throw_argument_count_error("%u arguments are required, %u given", formatter.needed + leading,
                                   count + leading);
    return result;
}

String *format_array(const String *format, const Array *values)
{
    String *plain = array_list_values(values)
                        ? format_plainly(format, array_list_values(values), array_count(values))
                        : NULL;
    if (plain)
        return plain;
    Array *list = array_new(array_count(values));
    array_each(entry, values)
        array_push_reserved(list, value_retain(entry_value(entry)));
    Formatter formatter = formatter_of(format, array_list_values(list), array_count(list));
    String *result = run(&formatter);
    if (!result && !exception_pending())
        throw_value_error("The arguments array must contain %u items, %u given", formatter.needed,
                          formatter.count);
    array_release(list);
    return result;
}

static Value as_result(String *text)
{
    return text ? value_string(text) : value_thrown();
}

static Value as_output(String *text)
{
    if (!text)
        return value_thrown();
    int64_t length = text->length;
    output_string(text);
    string_release(text);
    return value_int(length);
}

Value php_sprintf(String *format, VarArgs values)
{
    return as_result(format_values(format, values.values, values.count, 1));
}

Value php_vsprintf(String *format, Array *values)
{
    return as_result(format_array(format, values));
}

Value php_printf(String *format, VarArgs values)
{
    return as_output(format_values(format, values.values, values.count, 1));
}

Value php_vprintf(String *format, Array *values)
{
    return as_output(format_array(format, values));
}
