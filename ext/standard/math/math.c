/* Arithmetic and the functions of C's math library. */
#include "ext/standard/math/math.stub.h"

#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/operators.h"

#include <math.h>

#define FLOAT_FUNCTION(name) \
    Value php_##name(double num) \
    { \
        return value_float(name(num)); \
    }

FLOAT_FUNCTION(sin)
FLOAT_FUNCTION(cos)
FLOAT_FUNCTION(tan)
FLOAT_FUNCTION(asin)
FLOAT_FUNCTION(acos)
FLOAT_FUNCTION(atan)
FLOAT_FUNCTION(sinh)
FLOAT_FUNCTION(cosh)
FLOAT_FUNCTION(tanh)
FLOAT_FUNCTION(asinh)
FLOAT_FUNCTION(acosh)
FLOAT_FUNCTION(atanh)
FLOAT_FUNCTION(exp)
FLOAT_FUNCTION(expm1)
FLOAT_FUNCTION(log1p)
FLOAT_FUNCTION(log10)
FLOAT_FUNCTION(sqrt)

Value php_abs(Value num)
{
    if (num.type == TYPE_FLOAT)
        return value_float(fabs(num.real));
    return num.integer < 0 ? int_sub(0, num.integer) : num;
}

Value php_ceil(Value num)
{
    return value_float(num.type == TYPE_INT ? (double)num.integer : ceil(num.real));
}

Value php_floor(Value num)
{
    return value_float(num.type == TYPE_INT ? (double)num.integer : floor(num.real));
}

Value php_atan2(double y, double x)
{
    return value_float(atan2(y, x));
}

Value php_hypot(double x, double y)
{
    return value_float(hypot(x, y));
}

Value php_pi(void)
{
    return value_float(M_PI);
}

Value php_deg2rad(double num)
{
    return value_float(num / 180.0 * M_PI);
}

Value php_rad2deg(double num)
{
    return value_float(num / M_PI * 180.0);
}

Value php_is_finite(double num)
{
    return value_bool(isfinite(num));
}

Value php_is_nan(double num)
{
    return value_bool(isnan(num));
}

Value php_is_infinite(double num)
{
    return value_bool(isinf(num));
}

Value php_log(double num, double base)
{
    if (base == M_E)
        return value_float(log(num));
    if (base == 2)
        return value_float(log2(num));
    if (base == 10)
        return value_float(log10(num));
    if (base == 1)
        return value_float(NAN);
    if (base <= 0)
        return throw_nonpositive_argument(2);
    return value_float(log(num) / log(base));
}

Value php_pow(Value num, Value exponent)
{
    return value_pow(num, exponent);
}

Value php_fpow(double num, double exponent)
{
    return value_float(pow(num, exponent));
}

enum { FRACTION_BITS = 52 };

/* Of a positive, normal number, which is significand * 2^(exponent - 1075). */
static uint64_t significand_of(double number, int *exponent)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof(bits));
    *exponent = (int)(bits >> FRACTION_BITS);
    return (bits & (((uint64_t)1 << FRACTION_BITS) - 1)) | (uint64_t)1 << FRACTION_BITS;
}

/* For a huge quotient, long division of the significands, 63 bits at a step where the C library takes one. */
Value php_fmod(double num1, double num2)
{
    if (!isnormal(num1) || !isnormal(num2) || fabs(num1) < fabs(num2))
        return value_float(fmod(num1, num2));
    double quotient = fabs(num1) / fabs(num2);
    if (LIKELY(quotient < 0x1p52)) {
        /* The whole part is right or, rounded up, one too large. Either way the rest is a double exactly. */
        double rest = fma(-(double)(int64_t)quotient, fabs(num2), fabs(num1));
        return value_float(copysign(rest < 0 ? rest + fabs(num2) : rest, num1));
    }
    int exponent, divisor_exponent;
    uint64_t rest = significand_of(fabs(num1), &exponent);
    uint64_t divisor = significand_of(fabs(num2), &divisor_exponent);
    do {
        int step = MIN(exponent - divisor_exponent, 63);
        rest = (uint64_t)(((unsigned __int128)rest << step) % divisor);
        exponent -= step;
    } while (exponent > divisor_exponent);
    /* Both steps are exact: the first gives a fraction of the power of two that the second supplies. */
    uint64_t power_bits = (uint64_t)divisor_exponent << FRACTION_BITS;
    double power;
    memcpy(&power, &power_bits, sizeof(power));
    return value_float(copysign((double)(int64_t)rest * 0x1p-52 * power, num1));
}

Value php_fdiv(double num1, double num2)
{
    return value_float(num1 / num2);
}

Value php_intdiv(int64_t num1, int64_t num2)
{
    if (num2 == 0)
        return throw_division_by_zero("Division by zero");
    if (num2 == -1 && num1 == INT64_MIN)
        return throw_arithmetic_error("Division of PHP_INT_MIN by -1 is not an integer");
    return value_int(num1 / num2);
}

Value constant_NAN(void)
{
    return value_float(NAN);
}
