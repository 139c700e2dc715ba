#include "ext/standard/math/decimal.h"

#include "ext/standard/math/math.stub.h"
#include "vm/object/enum.h"
#include "vm/request/diagnostics.h"
#include "vm/value/number.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* All that a float holds exactly. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

typedef struct DecimalScale {
    double factor;
    bool is_fraction;
} DecimalScale;

static double unscale(double units, DecimalScale scale)
{
    return scale.is_fraction ? units / scale.factor : units * scale.factor;
}

/* Whether `magnitude`, which is `units` and perhaps a part of one more, goes up to the next unit. */
static bool rounds_away(double magnitude, bool is_negative, double units, DecimalScale scale, Rounding mode)
{
    double edge = unscale(mode <= ROUND_HALF_ODD ? units + 0.5 : units, scale);
    switch (mode) {
    case ROUND_HALF_AWAY_FROM_ZERO: return magnitude >= edge;
    case ROUND_HALF_EVEN: return magnitude > edge || (magnitude == edge && fmod(units, 2) != 0);
    case ROUND_HALF_ODD: return magnitude > edge || (magnitude == edge && fmod(units, 2) == 0);
    case ROUND_CEILING: return !is_negative && magnitude > edge;
    case ROUND_FLOOR: return is_negative && magnitude > edge;
    case ROUND_TOWARDS_ZERO: return false;
    default: return magnitude > edge;
    }
}

/*
 * 0.285 is really 0.28499999999999998, yet rounds to 0.29: the number is compared with the float
 * nearest to the decimal midpoint, so one that was written as that midpoint counts as it.
 */
static double float_round(double number, int places, Rounding mode)
{
    if (!isfinite(number) || number == 0)
        return number;
    if (!places && mode == ROUND_HALF_AWAY_FROM_ZERO && fabs(number) < 0x1p51)
        return copysign((double)(int64_t)(fabs(number) + 0x1.fffffffffffffp-2), number);
    unsigned distance = (unsigned)abs(places);
    bool is_exact = distance < COUNT_OF(powers_of_ten);
    DecimalScale scale = {is_exact ? powers_of_ten[distance] : pow(10, distance), places > 0};
    double magnitude = fabs(number);
    double units = floor(scale.is_fraction ? magnitude * scale.factor : magnitude / scale.factor);
    if (unscale(units + 1, scale) == magnitude)
        units++;
    if (units >= 1e16)
        return number;
    units += rounds_away(magnitude, number < 0, units, scale, mode);
    if (is_exact)
        return copysign(unscale(units, scale), number);

    char text[48];
    int length = snprintf(text, sizeof(text), "%.0fe%d", units, -places);
    double rounded = float_parse((Span){text, (size_t)length}, NULL);
    return isfinite(rounded) ? copysign(rounded, number) : number;
}

Rounding rounding_of_case(const Object *mode)
{
    static const char *const names[] = {"HalfAwayFromZero", "HalfTowardsZero",  "HalfEven",   "HalfOdd",
                                        "PositiveInfinity", "NegativeInfinity", "TowardsZero"};
    size_t index = 0;
    while (index < COUNT_OF(names) && strcmp(names[index], enum_case_name(mode)->data) != 0)
        index++;
    return (Rounding)(index + ROUND_HALF_AWAY_FROM_ZERO);
}

static int clamp_places(int64_t places)
{
    return (int)MAX(MIN(places, INT_MAX), -INT_MAX);
}

Value php_round(Value num, int64_t precision, Value mode)
{
    int64_t rounding = mode.type == TYPE_OBJECT ? rounding_of_case(mode.object) : mode.integer;
    if (rounding < ROUND_HALF_AWAY_FROM_ZERO || rounding > ROUND_AWAY_FROM_ZERO)
        return throw_argument_value_error(3, "must be a valid rounding mode (RoundingMode::*)");
    if (num.type == TYPE_INT && precision >= 0)
        return value_float((double)num.integer);
    double number = num.type == TYPE_INT ? (double)num.integer : num.real;
    return value_float(float_round(number, clamp_places(precision), (Rounding)rounding));
}

/* magnitude * 10^places, exactly rounded, half to even; false if 64 bits are too few. */
static bool scale_exactly(double magnitude, int places, uint64_t *units)
{
    if (places > 18 || magnitude >= 0x1p52 || magnitude * powers_of_ten[places] >= 0x1p63)
        return false;
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof(bits));
    int shift = 1075 - (int)(bits >> 52 & 0x7FF);
    if (shift > 120) {
        *units = 0;
        return true;
    }
    uint64_t mantissa = (bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1) << 52;
    unsigned __int128 product = (unsigned __int128)mantissa * (uint64_t)powers_of_ten[places];
    unsigned __int128 half = (unsigned __int128)1 << (shift - 1);
    *units = (uint64_t)((product + half - 1 + (product >> shift & 1)) >> shift);
    return true;
}

static Span format_units(char *end, uint64_t units, int places)
{
    char *at = end;
    for (int digit = 0; units || digit <= places; digit++, units /= 10) {
        if (digit == places && places)
            *--at = '.';
        *--at = (char)('0' + units % 10);
    }
    return (Span){at, (size_t)(end - at)};
}

Span format_fixed(char buffer[static FIXED_TEXT_SIZE], double magnitude, int places)
{
    uint64_t units;
    if (scale_exactly(magnitude, places, &units))
        return format_units(buffer + 32, units, places);
    return (Span){buffer, (size_t)snprintf(buffer, FIXED_TEXT_SIZE, "%.*f", places, magnitude)};
}

/* Rounds half up to a multiple of 10^zeroes. */
static uint64_t round_integer(uint64_t magnitude, int zeroes)
{
    if (zeroes > 19)
        return 0;
    uint64_t unit = (uint64_t)powers_of_ten[zeroes];
    uint64_t rest = magnitude % unit;
    return magnitude - rest + (rest >= unit / 2 ? unit : 0);
}

static void append_grouped(StringBuilder *text, Span digits, Span separator)
{
    size_t first = (digits.length - 1) % 3 + 1;
    builder_append(text, (Span){digits.data, first});
    for (size_t at = first; at < digits.length; at += 3) {
        builder_append(text, separator);
        builder_append(text, (Span){digits.data + at, 3});
    }
}

Value php_number_format(Value num, int64_t decimals, String *decimal_separator, String *thousands_separator)
{
    char buffer[FIXED_TEXT_SIZE];
    int places = clamp_places(decimals);
    int shown = 0;
    bool is_negative;
    Span digits;
    if (num.type == TYPE_FLOAT && fabs(num.real) >= 0x1p52 && float_fits_int(num.real))
        num = value_int((int64_t)num.real);
    if (num.type == TYPE_INT) {
        uint64_t magnitude = num.integer < 0 ? -(uint64_t)num.integer : (uint64_t)num.integer;
        if (places < 0)
            magnitude = round_integer(magnitude, -places);
        is_negative = num.integer < 0 && magnitude;
        digits = format_units(buffer + 32, magnitude, 0);
    } else {
        if (!isfinite(num.real))
            return value_from_chars(isnan(num.real) ? "nan" : "inf");
        double rounded = float_round(num.real, places, ROUND_HALF_AWAY_FROM_ZERO);
        is_negative = rounded < 0;
        shown = MIN(MAX(places, 0), FIXED_MAX_PLACES);
        digits = format_fixed(buffer, fabs(rounded), shown);
    }

    StringBuilder text = {0};
    if (is_negative)
        builder_append_char(&text, '-');
    append_grouped(&text, (Span){digits.data, digits.length - (size_t)(shown ? shown + 1 : 0)},
                   thousands_separator ? string_span(thousands_separator) : SPAN(","));
    if (places > 0) {
        builder_append(&text, decimal_separator ? string_span(decimal_separator) : SPAN("."));
        builder_append(&text, (Span){digits.data + digits.length - shown, (size_t)shown});
        builder_append_repeated(&text, '0', (size_t)(places - shown));
    }
    return value_string(builder_finish(&text));
}
