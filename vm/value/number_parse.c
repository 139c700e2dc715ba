/* Numeric strings. */
#include "vm/value/number.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

static const double exact_powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                             1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

enum { MAX_EXACT_POWER = 22, MAX_MANTISSA_DIGITS = 19, HUGE_EXPONENT = 100000 };

/* A decimal number as written: mantissa * 10^exponent, unless it has too many digits. */
typedef struct Decimal {
    const char *end; /* of its text; where it began if there is no number */
    uint64_t mantissa;
    int64_t exponent;
    size_t digit_count; /* without leading zeroes */
    bool is_negative;
    bool is_integer; /* it has neither a point nor an exponent */
} Decimal;

static bool is_digit(char c)
{
    return (unsigned char)(c - '0') <= 9;
}

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

ALWAYS_INLINE const char *scan_digits(Decimal *decimal, const char *at, const char *end)
{
    for (; at < end && is_digit(*at); at++) {
        decimal->mantissa = decimal->mantissa * 10 + (unsigned)(*at - '0');
        decimal->digit_count += decimal->digit_count || *at != '0';
    }
    return at;
}

ALWAYS_INLINE const char *scan_exponent(Decimal *decimal, const char *letter, const char *end)
{
    const char *at = letter + 1;
    bool is_negative = at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+'))
        at++;
    if (at == end || !is_digit(*at))
        return letter;
    int64_t exponent = 0;
    for (; at < end && is_digit(*at); at++)
        exponent = MIN(exponent * 10 + (*at - '0'), (int64_t)HUGE_EXPONENT << 16);
    decimal->exponent += is_negative ? -exponent : exponent;
    decimal->is_integer = false;
    return at;
}

ALWAYS_INLINE Decimal scan_decimal(const char *start, const char *end)
{
    Decimal decimal = {.end = start, .is_integer = true};
    const char *digits = start;
    if (digits < end && (*digits == '-' || *digits == '+'))
        decimal.is_negative = *digits++ == '-';
    const char *at = scan_digits(&decimal, digits, end);
    bool has_digits = at > digits;
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = scan_digits(&decimal, fraction, end);
        decimal.exponent = fraction - at;
        decimal.is_integer = false;
        has_digits |= at > fraction;
    }
    if (has_digits)
        decimal.end = at < end && ascii_lower(*at) == 'e' ? scan_exponent(&decimal, at, end) : at;
    return decimal;
}

static NOINLINE double parse_with_libc(Span text)
{
    char nearby[64];
    char *copy = text.length < sizeof(nearby) ? nearby : checked_malloc(text.length + 1);
    memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double number = strtod_l(copy, NULL, plain);
    freelocale(plain);
    if (copy != nearby)
        free(copy);
    return number;
}

/* When both factors are exact floats, one operation rounds correctly. */
ALWAYS_INLINE double decimal_to_float(const Decimal *decimal, const char *start)
{
    if (decimal->digit_count > MAX_MANTISSA_DIGITS || decimal->mantissa > (uint64_t)1 << 53 ||
        llabs(decimal->exponent) > MAX_EXACT_POWER)
        return parse_with_libc((Span){start, (size_t)(decimal->end - start)});
    double number = (double)(int64_t)decimal->mantissa;
    double scale = exact_powers_of_ten[llabs(decimal->exponent)];
    number = decimal->exponent < 0 ? number / scale : number * scale;
    return decimal->is_negative ? -number : number;
}

double float_parse(Span text, size_t *used)
{
    Decimal decimal = scan_decimal(text.data, text.data + text.length);
    if (used)
        *used = (size_t)(decimal.end - text.data);
    return decimal.end == text.data ? 0.0 : decimal_to_float(&decimal, text.data);
}

Numeric numeric_parse(Span text)
{
    const char *start = text.data;
    const char *end = start + text.length;
    while (start < end && is_space(*start))
        start++;
    Decimal decimal = scan_decimal(start, end);
    if (decimal.end == start)
        return (Numeric){.type = TYPE_UNDEF};

    const char *rest = decimal.end;
    while (rest < end && is_space(*rest))
        rest++;
    Numeric number = {.type = TYPE_INT, .has_trailing = rest < end};
    if (decimal.is_integer && decimal.digit_count <= MAX_MANTISSA_DIGITS &&
        decimal.mantissa <= (uint64_t)INT64_MAX + decimal.is_negative) {
        number.integer = (int64_t)(decimal.is_negative ? -decimal.mantissa : decimal.mantissa);
        return number;
    }
    number.type = TYPE_FLOAT;
    number.real = decimal_to_float(&decimal, start);
    if (decimal.is_integer)
        number.overflow = decimal.is_negative ? -1 : 1;
    return number;
}

int64_t float_wrap_to_int(double number)
{
    if (!isfinite(number))
        return 0;
    uint64_t magnitude = (uint64_t)fmod(fabs(number), 0x1p64);
    return (int64_t)(number < 0 ? -magnitude : magnitude);
}
