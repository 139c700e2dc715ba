/*
 * PHP's arithmetic, bitwise and string operators. Operands are borrowed and never a REF or UNDEF.
 * The result is owned, and THROWN exactly when the operator threw.
 */
#pragma once

#include "vm/value/convert.h"

typedef Value BinaryOperator(Value left, Value right);

/* The whole of each operator; the inline functions below put a fast path before it. */
BinaryOperator value_add_slow, value_sub_slow, value_mul_slow;
BinaryOperator value_div, value_mod, value_pow, value_shl, value_shr;
/* pow(number, 2), to the last bit. */
double float_square(double number);
BinaryOperator value_bit_and, value_bit_or, value_bit_xor, value_bool_xor, value_concat;
Value value_bit_not(Value operand);

/* The operators on two ints, which overflow into a float. */
ALWAYS_INLINE Value int_add(int64_t left, int64_t right)
{
    int64_t sum;
    return UNLIKELY(__builtin_add_overflow(left, right, &sum)) ? value_float((double)left + (double)right)
                                                               : value_int(sum);
}

ALWAYS_INLINE Value int_sub(int64_t left, int64_t right)
{
    int64_t difference;
    return UNLIKELY(__builtin_sub_overflow(left, right, &difference))
               ? value_float((double)left - (double)right)
               : value_int(difference);
}

ALWAYS_INLINE Value int_mul(int64_t left, int64_t right)
{
    int64_t product;
    return UNLIKELY(__builtin_mul_overflow(left, right, &product)) ? value_float((double)left * (double)right)
                                                                   : value_int(product);
}

ALWAYS_INLINE bool values_are(Value left, Value right, ValueType type)
{
    return left.type == type && right.type == type;
}

static inline Value value_add(Value left, Value right)
{
    if (LIKELY(values_are(left, right, TYPE_INT)))
        return int_add(left.integer, right.integer);
    return values_are(left, right, TYPE_FLOAT) ? value_float(left.real + right.real)
                                               : value_add_slow(left, right);
}

static inline Value value_sub(Value left, Value right)
{
    if (LIKELY(values_are(left, right, TYPE_INT)))
        return int_sub(left.integer, right.integer);
    return values_are(left, right, TYPE_FLOAT) ? value_float(left.real - right.real)
                                               : value_sub_slow(left, right);
}

static inline Value value_mul(Value left, Value right)
{
    if (LIKELY(values_are(left, right, TYPE_INT)))
        return int_mul(left.integer, right.integer);
    return values_are(left, right, TYPE_FLOAT) ? value_float(left.real * right.real)
                                               : value_mul_slow(left, right);
}

/* What ++ and -- make of a value, for the caller to store. */
Value value_increment(Value operand);
Value value_decrement(Value operand);
/* "Az" to "Ba" and "zz" to "aaa", as ++ and str_increment count; the string is not empty. */
String *string_increment(const String *string);

/* Joins `count` values, each cast to string in turn. NULL if it threw. */
String *values_concat(const Value *values, size_t count);

/*
 * `.=` and `+=` in place, where the types rule out any diagnostic or PHP code: a string with a string,
 * a scalar or null, and an array with an array. Otherwise false and no change. `place` holds no REF.
 */
bool place_try_append(Value *place, Value tail);
bool place_try_union(Value *place, Value other);
