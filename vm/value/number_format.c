/*
 * Printing numbers.
 *
 * A float is m * 2^e. For the magnitudes that programs mostly print, about 1e-14 to 1e17, the
 * product m * 5^k that brings it to 18 digits fits in 128 bits, so its digits and those of the
 * midpoints to its neighbours can be had exactly. Rounding, or dropping digits while the result
 * stays between the midpoints, is then integer arithmetic. The C library serves all other floats.
 */
#include "base/chars.h"
#include "vm/value/number.h"
#include "vm/value/short_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef unsigned __int128 Wide;

enum { ROUND_TRIP_DIGITS = 17, MAX_SCALE = 31, MANTISSA_BITS = 52 };

const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                           "25262728293031323334353637383940414243444546474849"
                           "50515253545556575859606162636465666768697071727374"
                           "75767778798081828384858687888990919293949596979899";

static const uint64_t powers_of_five[] = {
    1,          5,           25,           125,          625,           3125,          15625,
    78125,      390625,      1953125,      9765625,      48828125,      244140625,     1220703125,
    6103515625, 30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125};

static uint64_t power_of_ten(int exponent)
{
    return powers_of_five[exponent] << exponent;
}

/* Writes backwards from `end`, and returns the start. */
ALWAYS_INLINE char *write_digits(char *end, uint64_t number)
{
    for (; number >= 100000000; number /= 100000000) {
        uint64_t digits = eight_digits((uint32_t)(number % 100000000));
        memcpy(end -= 8, &digits, 8);
    }
    for (; number >= 100; number /= 100)
        memcpy(end -= 2, digit_pairs + number % 100 * 2, 2);
    if (number >= 10)
        memcpy(end -= 2, digit_pairs + number * 2, 2);
    else
        *--end = (char)('0' + number);
    return end;
}

Span format_int(char buffer[static INT_TEXT_SIZE], int64_t number)
{
    char *end = buffer + INT_TEXT_SIZE - 1;
    *end = '\0';
    char *start = write_digits(end, number < 0 ? -(uint64_t)number : (uint64_t)number);
    if (number < 0)
        *--start = '-';
    return (Span){start, (size_t)(end - start)};
}

/* The number is digits * 10^exponent. */
static void set_digits(FloatDigits *result, uint64_t digits, int exponent)
{
    for (; digits % 10000 == 0; digits /= 10000)
        exponent += 4;
    for (; digits % 10 == 0; digits /= 10)
        exponent++;
    char buffer[INT_TEXT_SIZE];
    Span text = format_int(buffer, (int64_t)digits);
    memcpy(result->digits, text.data, text.length + 1);
    result->count = (int)text.length;
    result->point = result->count + exponent;
}

/* Multiplies quarters of the float's last place by 10^decimal: that is, by factor / 2^shift. */
typedef struct Scale {
    Wide factor;
    int shift;
    int decimal;
} Scale;

typedef struct Scaled {
    uint64_t whole;
    bool has_fraction;
} Scaled;

static Scaled apply_scale(Scale scale, uint64_t quarters)
{
    Wide product = scale.factor * quarters;
    if (scale.shift <= 0)
        return (Scaled){(uint64_t)product << -scale.shift, false};
    return (Scaled){(uint64_t)(product >> scale.shift), (product << (128 - scale.shift)) != 0};
}

/* Drops at least one digit; a tie goes to the even neighbour. */
static uint64_t round_off(Scaled number, int dropped)
{
    uint64_t unit = power_of_ten(dropped);
    uint64_t kept = number.whole / unit;
    uint64_t rest = number.whole % unit;
    return kept + (rest > unit / 2 || (rest == unit / 2 && (number.has_fraction || kept % 2)));
}

static void shortest_digits(FloatDigits *result, uint64_t mantissa, Scale scale)
{
    bool is_power_of_two = mantissa == (uint64_t)1 << MANTISSA_BITS;
    bool owns_midpoints = mantissa % 2 == 0;
    Scaled below = apply_scale(scale, 4 * mantissa - (is_power_of_two ? 1 : 2));
    Scaled above = apply_scale(scale, 4 * mantissa + 2);
    /* The integers in (low, high] read back as this float. */
    uint64_t low = below.whole - (!below.has_fraction && owns_midpoints);
    uint64_t high = above.whole - (!above.has_fraction && !owns_midpoints);
    int dropped = 0;
    for (; low / 10000 < high / 10000; low /= 10000, high /= 10000)
        dropped += 4;
    for (; low / 10 < high / 10; low /= 10, high /= 10)
        dropped++;
    uint64_t nearest = round_off(apply_scale(scale, 4 * mantissa), dropped);
    set_digits(result, MIN(MAX(nearest, low + 1), high), dropped - scale.decimal);
}

static bool exact_digits(FloatDigits *result, double magnitude, int precision)
{
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof(bits));
    int log2 = (int)(bits >> MANTISSA_BITS) - 1023;
    int log10 = (log2 * 78913) >> 18; /* rounded down; the true one may be greater by one */
    Scale scale = {.decimal = ROUND_TRIP_DIGITS - log10};
    if (precision > ROUND_TRIP_DIGITS || scale.decimal < 0 || scale.decimal > MAX_SCALE)
        return false;
    scale.factor = (Wide)powers_of_five[scale.decimal / 2] * powers_of_five[(scale.decimal + 1) / 2];
    scale.shift = MANTISSA_BITS + 2 - log2 - scale.decimal;

    uint64_t implicit_bit = (uint64_t)1 << MANTISSA_BITS;
    uint64_t mantissa = (bits & (implicit_bit - 1)) | implicit_bit;
    if (precision == PRECISION_SHORTEST) {
        shortest_digits(result, mantissa, scale);
        return true;
    }
    Scaled scaled = apply_scale(scale, 4 * mantissa);
    int dropped = ROUND_TRIP_DIGITS + 1 + (scaled.whole >= power_of_ten(ROUND_TRIP_DIGITS + 1)) - precision;
    set_digits(result, round_off(scaled, dropped), dropped - scale.decimal);
    return true;
}

/* Keeps trailing zeroes. Skips the decimal point, whatever the locale makes it. */
static void libc_digits(FloatDigits *result, double magnitude, int precision)
{
    char text[FLOAT_TEXT_SIZE];
    snprintf(text, sizeof(text), "%.*e", precision - 1, magnitude);
    const char *at = text;
    for (result->count = 0; *at != 'e'; at++) {
        if (char_is_digit(*at))
            result->digits[result->count++] = *at;
    }
    result->digits[result->count] = '\0';
    result->point = (int)strtol(at + 1, NULL, 10) + 1;
}

static bool reads_back(uint64_t digits, int exponent, double magnitude)
{
    char text[FLOAT_TEXT_SIZE];
    snprintf(text, sizeof(text), "%llue%d", (unsigned long long)digits, exponent);
    return float_parse(span_of(text), NULL) == magnitude;
}

static void libc_shortest_digits(FloatDigits *result, double magnitude)
{
    enum { ALWAYS_EXACT_DIGITS = 15 };
    for (int precision = isnormal(magnitude) ? ALWAYS_EXACT_DIGITS : 1;; precision++) {
        libc_digits(result, magnitude, precision);
        uint64_t nearest = strtoull(result->digits, NULL, 10);
        int exponent = result->point - precision;
        /* Above a power of two the floats lie farther apart, so the next decimal up may do instead. */
        for (uint64_t digits = nearest; digits <= nearest + 1; digits++) {
            if (reads_back(digits, exponent, magnitude)) {
                set_digits(result, digits, exponent);
                return;
            }
        }
    }
}

void float_digits(FloatDigits *result, double number, int precision)
{
    double magnitude = fabs(number);
    precision = precision < 0 ? PRECISION_SHORTEST : MIN(MAX(precision, 1), FLOAT_MAX_DIGITS);
    if (magnitude == 0) {
        result->count = result->point = 1;
        memcpy(result->digits, "0", 2);
    } else if (exact_digits(result, magnitude, precision)) {
        return;
    } else if (precision == PRECISION_SHORTEST) {
        libc_shortest_digits(result, magnitude);
    } else {
        libc_digits(result, magnitude, precision);
        while (result->digits[result->count - 1] == '0')
            result->digits[--result->count] = '\0';
    }
}

static char *put(char *to, const char *from, int length)
{
    return mempcpy(to, from, (size_t)length);
}

static char *put_zeroes(char *to, int count)
{
    return (char *)memset(to, '0', (size_t)count) + count;
}

static char *put_scientific(char *to, const FloatDigits *number)
{
    *to++ = number->digits[0];
    *to++ = '.';
    to = number->count > 1 ? put(to, number->digits + 1, number->count - 1) : put_zeroes(to, 1);
    to = put(to, number->point > 0 ? "E+" : "E-", 2);
    char buffer[INT_TEXT_SIZE];
    Span exponent = format_int(buffer, abs(number->point - 1));
    return put(to, exponent.data, (int)exponent.length);
}

static char *put_positional(char *to, const FloatDigits *number)
{
    if (number->point <= 0)
        return put(put_zeroes(put(to, "0.", 2), -number->point), number->digits, number->count);
    if (number->point >= number->count)
        return put_zeroes(put(to, number->digits, number->count), number->point - number->count);
    to = put(to, number->digits, number->point);
    *to++ = '.';
    return put(to, number->digits + number->point, number->count - number->point);
}

Span format_float(char buffer[static FLOAT_TEXT_SIZE], double number, int precision)
{
    enum { DIGITS_OF_SMALL_WHOLE = 9 };
    char *to = buffer;
    if (number >= 1 && number < 1e9 && number == (double)(int32_t)number &&
        (precision < 0 || precision >= DIGITS_OF_SMALL_WHOLE)) {
        char digits[INT_TEXT_SIZE];
        Span whole = format_int(digits, (int32_t)number);
        *put(to, whole.data, whole.length) = '\0';
        return (Span){buffer, whole.length};
    }
    if (signbit(number) && !isnan(number))
        *to++ = '-';
    if (isfinite(number)) {
        FloatDigits digits;
        float_digits(&digits, number, precision);
        int widest = precision < 0 ? ROUND_TRIP_DIGITS : MIN(MAX(precision, 1), FLOAT_MAX_DIGITS);
        to = digits.point < -3 || digits.point > widest ? put_scientific(to, &digits)
                                                        : put_positional(to, &digits);
    } else {
        to = put(to, isnan(number) ? "NAN" : "INF", 3);
    }
    *to = '\0';
    return (Span){buffer, (size_t)(to - buffer)};
}
