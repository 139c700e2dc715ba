/* Numbers in bases other than ten. */
#include "ext/standard/math/math.stub.h"

#include "base/chars.h"
#include "base/trim.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/string.h"

#include <float.h>
#include <math.h>

static const char digit_chars[] = "0123456789abcdefghijklmnopqrstuvwxyz";

static Span without_decoration(Span text, unsigned base)
{
    text = span_trim(text, ASCII_SPACES);
    char marker = text.length >= 2 && text.data[0] == '0' ? ascii_lower(text.data[1]) : '\0';
    bool has_prefix =
        (base == 16 && marker == 'x') || (base == 8 && marker == 'o') || (base == 2 && marker == 'b');
    return has_prefix ? span_from(text, 2) : text;
}

/* An INT, or a FLOAT if it is too large for one. */
static Value parse_radix(const String *string, unsigned base)
{
    Span text = without_decoration(string_span(string), base);
    Value number = value_int(0);
    bool has_strays = false;
    for (size_t i = 0; i < text.length; i++) {
        unsigned digit = char_digit_value(text.data[i]);
        int64_t next;
        if (digit >= base)
            has_strays = true;
        else if (number.type == TYPE_FLOAT)
            number.real = number.real * base + digit;
        else if (__builtin_mul_overflow(number.integer, base, &next) ||
                 __builtin_add_overflow(next, digit, &next))
            number = value_float((double)number.integer * base + digit);
        else
            number.integer = next;
    }
    if (has_strays)
        raise_deprecated("Invalid characters passed for attempted conversion, these have been ignored");
    return number;
}

ALWAYS_INLINE Value format_radix(uint64_t number, unsigned base)
{
    char buffer[64];
    char *end = buffer + sizeof(buffer);
    char *at = end;
    do {
        *--at = digit_chars[number % base];
        number /= base;
    } while (number);
    return value_from_span((Span){at, (size_t)(end - at)});
}

static Value format_float_radix(double number, unsigned base)
{
    if (isinf(number))
        return throw_value_error("An infinite value cannot be converted to base %u", base);
    char buffer[DBL_MAX_EXP];
    char *end = buffer + sizeof(buffer);
    char *at = end;
    do {
        *--at = digit_chars[(int)fmod(number, base)];
        number = floor(number / base);
    } while (number >= 1);
    return value_from_span((Span){at, (size_t)(end - at)});
}

Value php_bindec(String *binary_string)
{
    return parse_radix(binary_string, 2);
}

Value php_octdec(String *octal_string)
{
    return parse_radix(octal_string, 8);
}

Value php_hexdec(String *hex_string)
{
    return parse_radix(hex_string, 16);
}

Value php_decbin(int64_t num)
{
    return format_radix((uint64_t)num, 2);
}

Value php_decoct(int64_t num)
{
    return format_radix((uint64_t)num, 8);
}

Value php_dechex(int64_t num)
{
    return format_radix((uint64_t)num, 16);
}

Value php_base_convert(String *num, int64_t from_base, int64_t to_base)
{
    if (from_base < 2 || from_base > 36)
        return throw_argument_value_error(2, "must be between 2 and 36 (inclusive)");
    if (to_base < 2 || to_base > 36)
        return throw_argument_value_error(3, "must be between 2 and 36 (inclusive)");
    Value number = parse_radix(num, (unsigned)from_base);
    return number.type == TYPE_INT ? format_radix((uint64_t)number.integer, (unsigned)to_base)
                                   : format_float_radix(number.real, (unsigned)to_base);
}
