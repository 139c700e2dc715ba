/*
 * Decimal numbers of any length: a GMP integer, and how many of its digits follow the point.
 *
 * PHP holds them as text, so a Decimal lives for one operation only. Its integer is one of a few that the
 * request keeps, which spares small sums any allocation and leaves nothing to leak after a fatal error.
 * No PHP code may run between decimals_begin and the last use of its result.
 */
#pragma once

#include "ext/standard/math/decimal.h"
#include "vm/builtin/shared_library.h"

#include <gmp.h>

// clang-format off
#define GMP_SYMBOLS(X) \
    X(mpz_abs) X(mpz_add) X(mpz_clears) X(mpz_cmp) X(mpz_cmpabs) X(mpz_fits_slong_p) X(mpz_get_si) \
    X(mpz_get_str) X(mpz_inits) X(mpz_mul) X(mpz_neg) X(mpz_pow_ui) X(mpz_powm) X(mpz_remove) X(mpz_set_si) \
    X(mpz_set_str) X(mpz_sizeinbase) X(mpz_sqrt) X(mpz_sub) X(mpz_tdiv_q) X(mpz_tdiv_qr) X(mpz_tdiv_r) \
    X(mpz_ui_pow_ui)
// clang-format on

SHARED_LIBRARY_DECLARE(gmp, GMP_SYMBOLS);

enum { DECIMAL_MAX_SCALE = INT32_MAX };

typedef struct Decimal {
    mpz_t digits;
    int64_t scale;
} Decimal;

/* Three to work with. NULL after throwing, if GMP cannot be loaded. */
Decimal *decimals_begin(void);

/* False if the text is not a decimal number. The scale counts trailing zeroes. */
bool decimal_parse(Decimal *number, Span text);
/* With exactly `scale` digits after the point. Changes the number to that scale. */
String *decimal_format(Decimal *number, int64_t scale);

/* Appends zeroes, or cuts digits off. */
void decimal_rescale(Decimal *number, int64_t scale);
/* Drops trailing zeroes, down to `least_scale`. */
void decimal_trim(Decimal *number, int64_t least_scale);

static inline int decimal_sign(const Decimal *number)
{
    return mpz_sgn(number->digits);
}

/* These leave the result in their first argument, exact unless they take a scale, and may spoil the rest. */

void decimal_add(Decimal *left, Decimal *right);
void decimal_subtract(Decimal *left, Decimal *right);
void decimal_multiply(Decimal *left, Decimal *right);
void decimal_round(Decimal *number, int64_t places, Rounding mode);
/* Of a number that is not negative. */
void decimal_square_root(Decimal *number, int64_t scale);
int decimal_compare(Decimal *left, Decimal *right, int64_t scale);

/* These are false after throwing a DivisionByZeroError. */
bool decimal_divide(Decimal *left, Decimal *right, int64_t scale);
bool decimal_modulo(Decimal *left, Decimal *right);
/* Leaves the whole quotient on the left and the remainder on the right. */
bool decimal_divide_whole(Decimal *left, Decimal *right);
/* The scale matters for a negative exponent only. */
bool decimal_power(Decimal *base, int64_t exponent, int64_t scale);

/* NULL, or what is wrong with it, such as "is too large". */
const char *decimal_to_exponent(Decimal *number, int64_t *exponent);
/* Of base, exponent and modulus. False if it threw; the base is argument `position`, or none if that is 0. */
bool decimal_power_modulo(Decimal operands[static 3], uint32_t position);

/* For an argument that is `?int $scale`: leaves *scale as it is for null. False if it threw. */
bool read_scale(Value argument, uint32_t position, int64_t *scale);
/* False if it threw. */
bool check_precision(int64_t precision, uint32_t position);
