/* Numbers to and from text, and floats to integers. Nothing here warns, and nothing needs a request. */
#pragma once

#include "vm/value/value.h"

/* What a string holds as a number. */
typedef struct Numeric {
    union {
        int64_t integer;
        double real;
    };
    ValueType type;    /* INT, FLOAT, or UNDEF if it does not even start with a number */
    bool has_trailing; /* more than whitespace follows, as in "12abc" */
    int8_t overflow;   /* the sign of an integer so long that it became a FLOAT, otherwise 0 */
} Numeric;

Numeric numeric_parse(Span text);

/* An INT or FLOAT if all of the text is numeric, as is_numeric decides; otherwise UNDEF. */
static inline Value numeric_value(Span text)
{
    Numeric number = numeric_parse(text);
    return (Value){.integer = number.integer, .type = number.has_trailing ? TYPE_UNDEF : number.type};
}

/* Like strtod, but decimal only, in no locale, and skipping no whitespace. `used` may be NULL. */
double float_parse(Span text, size_t *used);

static inline bool float_fits_int(double number)
{
    return number >= -0x1p63 && number < 0x1p63;
}

/* Whether an int holds it exactly. */
static inline bool float_is_integral(double number)
{
    return float_fits_int(number) && (double)(int64_t)number == number;
}

int64_t float_wrap_to_int(double number) __attribute__((const));

/* The value of PHP's cast: modulo 2^64, and zero for NAN and the infinities. */
static inline int64_t float_to_int(double number)
{
    return LIKELY(float_fits_int(number)) ? (int64_t)number : float_wrap_to_int(number);
}

enum {
    INT_TEXT_SIZE = 24,
    FLOAT_TEXT_SIZE = 128,
    PRECISION_SHORTEST = -1, /* the fewest digits that read back as the same float */
    FLOAT_MAX_DIGITS = 100,  /* a greater precision counts as this one */
};

/* The result lies somewhere in `buffer`, and a NUL follows it. */
Span format_int(char buffer[static INT_TEXT_SIZE], int64_t number);
/* As echo prints with that `precision` setting: "1.5", "1.0E+25", "-0", "INF", "NAN". */
Span format_float(char buffer[static FLOAT_TEXT_SIZE], double number, int precision);

/* The magnitude of a finite float as 0.DIGITS * 10^point, without trailing zeroes. Zero is "0", point 1. */
typedef struct FloatDigits {
    int count;
    int point;
    char digits[FLOAT_MAX_DIGITS + 1];
} FloatDigits;

/* Correctly rounded to `precision` significant digits, at least one, or PRECISION_SHORTEST. */
void float_digits(FloatDigits *result, double number, int precision);
