/*
 * Numeric strings.
 *
 * A short decimal becomes a float by one exact operation. Any other is enclosed between two binary
 * numbers of 64 bits, which are scaled by its power of ten, the lower rounding down and the upper up.
 * They nearly always round to the same float, which is then the answer; if not, the C library decides.
 */
#include "vm/value/number.h"

#include "base/chars.h"
#include "vm/value/bytes.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

static const double exact_powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                             1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

enum { MAX_EXACT_POWER = 22, MAX_NORMAL_POWER = 288, MAX_WORD_POWER_OF_FIVE = 27 };

/* A mantissa below this has room for one more digit. */
#define MANTISSA_ROOM 1000000000000000000U
#define HUGE_EXPONENT ((int64_t)1 << 40)

/* A decimal number as written: mantissa * 10^exponent, or a little more. */
typedef struct Decimal {
    const char *end; /* of its text; where it began if there is no number */
    uint64_t mantissa;
    int64_t exponent;
    bool has_lost_digits;
    bool is_negative;
    bool is_integer; /* it has neither a point nor an exponent */
} Decimal;

ALWAYS_INLINE bool starts_with_eight_digits(const char *at, const char *end)
{
    const uint64_t ones = 0x0101010101010101U;
    if (end - at < 8)
        return false;
    uint64_t word = bytes_load64(at);
    return !(((word + (0x7F - '9') * ones) | (word - '0' * ones)) & 0x80 * ones);
}

/* Neighbours join into numbers of two digits, then four, then eight. */
ALWAYS_INLINE uint64_t value_of_eight_digits(const char *at)
{
    uint64_t word = bytes_load64(at) & 0x0F0F0F0F0F0F0F0FU;
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFU;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFU;
    return (uint32_t)(word * 10000 + (word >> 32));
}

/* A digit that the mantissa has no room for raises the exponent instead. */
ALWAYS_INLINE const char *scan_digits(Decimal *decimal, const char *at, const char *end)
{
    for (; starts_with_eight_digits(at, end) && decimal->mantissa < MANTISSA_ROOM / 10000000; at += 8)
        decimal->mantissa = decimal->mantissa * 100000000 + value_of_eight_digits(at);
    for (; at < end && char_is_digit(*at) && decimal->mantissa < MANTISSA_ROOM; at++)
        decimal->mantissa = decimal->mantissa * 10 + (unsigned)(*at - '0');
    if (LIKELY(at == end || !char_is_digit(*at)))
        return at;
    const char *lost = at;
    while (starts_with_eight_digits(at, end))
        at += 8;
    while (at < end && char_is_digit(*at))
        at++;
    decimal->exponent += at - lost;
    decimal->has_lost_digits = true;
    return at;
}

ALWAYS_INLINE const char *scan_exponent(Decimal *decimal, const char *letter, const char *end)
{
    const char *at = letter + 1;
    bool is_negative = at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+'))
        at++;
    if (at == end || !char_is_digit(*at))
        return letter;
    int64_t exponent = 0;
    for (; at < end && char_is_digit(*at); at++)
        exponent = MIN(exponent * 10 + (*at - '0'), HUGE_EXPONENT);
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
        decimal.exponent -= at - fraction;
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

typedef unsigned __int128 Wide;

/* mantissa * 2^exponent, with the mantissa's top bit set. */
typedef struct Bound {
    uint64_t mantissa;
    int exponent;
} Bound;

ALWAYS_INLINE Bound bound_of(Wide number, int exponent, bool rounds_up)
{
    uint64_t high = (uint64_t)(number >> 64);
    int shift = high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)number);
    number <<= shift;
    Bound bound = {(uint64_t)(number >> 64), exponent + 64 - shift};
    if (rounds_up && (uint64_t)number && ++bound.mantissa == 0)
        return (Bound){(uint64_t)1 << 63, bound.exponent + 1};
    return bound;
}

static uint64_t power_of_five(int exponent)
{
    uint64_t power = 1;
    for (uint64_t square = 5; exponent; exponent /= 2, square *= square)
        power *= exponent % 2 ? square : 1;
    return power;
}

/* The float nearest to a lower or an upper bound of mantissa * 10^exponent. */
ALWAYS_INLINE double round_bound(uint64_t mantissa, int exponent, bool is_upper)
{
    Bound bound = bound_of(mantissa, exponent, is_upper);
    for (int left = abs(exponent); left > 0; left -= MAX_WORD_POWER_OF_FIVE) {
        uint64_t factor = power_of_five(MIN(left, MAX_WORD_POWER_OF_FIVE));
        bound = exponent > 0 ? bound_of((Wide)bound.mantissa * factor, bound.exponent, is_upper)
                             : bound_of(((Wide)bound.mantissa << 64) / factor + is_upper, bound.exponent - 64,
                                        is_upper);
    }
    if (bound.exponent < DBL_MIN_EXP || bound.exponent >= DBL_MAX_EXP)
        return ldexp((double)bound.mantissa, bound.exponent);
    uint64_t power_bits = (uint64_t)(bound.exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power;
    memcpy(&power, &power_bits, sizeof(power));
    return (double)bound.mantissa * power;
}

static NOINLINE double magnitude_by_bounds(uint64_t mantissa, int64_t exponent, bool has_lost_digits,
                                           Span text)
{
    if (mantissa == 0)
        return 0;
    if (exponent > DBL_MAX_10_EXP)
        return INFINITY;
    if (exponent >= -MAX_NORMAL_POWER) {
        double lower = round_bound(mantissa, (int)exponent, false);
        if (lower == round_bound(mantissa + has_lost_digits, (int)exponent, true))
            return lower;
    }
    return fabs(parse_with_libc(text));
}

ALWAYS_INLINE double decimal_to_float(const Decimal *decimal, const char *start)
{
    double number;
    if (LIKELY(decimal->mantissa <= (uint64_t)1 << DBL_MANT_DIG &&
               llabs(decimal->exponent) <= MAX_EXACT_POWER)) {
        double scale = exact_powers_of_ten[llabs(decimal->exponent)];
        number = (double)(int64_t)decimal->mantissa;
        number = decimal->exponent < 0 ? number / scale : number * scale;
    } else {
        number = magnitude_by_bounds(decimal->mantissa, decimal->exponent, decimal->has_lost_digits,
                                     (Span){start, (size_t)(decimal->end - start)});
    }
    return decimal->is_negative ? -number : number;
}

double float_parse(Span text, size_t *used)
{
    Decimal decimal = scan_decimal(text.data, text.data + text.length);
    if (used)
        *used = (size_t)(decimal.end - text.data);
    return decimal.end == text.data ? 0.0 : decimal_to_float(&decimal, text.data);
}

static NOINLINE Numeric parse_any(Span text)
{
    const char *start = text.data;
    const char *end = start + text.length;
    while (start < end && char_is_space(*start))
        start++;
    Decimal decimal = scan_decimal(start, end);
    if (decimal.end == start)
        return (Numeric){.type = TYPE_UNDEF};

    const char *rest = decimal.end;
    while (rest < end && char_is_space(*rest))
        rest++;
    Numeric number = {.type = TYPE_INT, .has_trailing = rest < end};
    if (decimal.is_integer && !decimal.has_lost_digits &&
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

/* Most numbers in strings are a few digits and nothing else. */
Numeric numeric_parse(Span text)
{
    enum { FEW = 4 };
    if (!text.length || text.length > FEW)
        return parse_any(text);
    int64_t integer = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!char_is_digit(text.data[i]))
            return parse_any(text);
        integer = integer * 10 + (text.data[i] - '0');
    }
    return (Numeric){.integer = integer, .type = TYPE_INT};
}

int64_t float_wrap_to_int(double number)
{
    if (!isfinite(number))
        return 0;
    uint64_t magnitude = (uint64_t)fmod(fabs(number), 0x1p64);
    return (int64_t)(number < 0 ? -magnitude : magnitude);
}
