/*
 * PHP's comparisons. Operands are borrowed; a REF is looked through. Loose ones may warn or run PHP
 * code, and any may throw on a recursive array: exception_pending() has the last word.
 */
#pragma once

#include "vm/value/string.h"

/* What a comparison gives for values without an order, so that <, <=, and the swapped > and >= all fail. */
enum { UNCOMPARABLE = 1 };

int value_compare_slow(Value left, Value right);
bool value_equal_slow(Value left, Value right);
bool value_identical_slow(Value left, Value right);

static inline int int_compare(int64_t left, int64_t right)
{
    return (left > right) - (left < right);
}

static inline int float_compare(double left, double right)
{
    return left == right ? 0 : left < right ? -1 : 1;
}

/* <=> and == on two strings, which compare as numbers if both are numeric. Leaves. */
int string_compare_loose(const String *left, const String *right);
bool string_equal_loose(const String *left, const String *right);

/* <=>: -1, 0 or 1. */
static inline int value_compare(Value left, Value right)
{
    if (LIKELY(left.type == TYPE_INT && right.type == TYPE_INT))
        return int_compare(left.integer, right.integer);
    return value_compare_slow(left, right);
}

static inline bool value_less(Value left, Value right)
{
    return value_compare(left, right) < 0;
}

static inline bool value_less_or_equal(Value left, Value right)
{
    return value_compare(left, right) <= 0;
}

/* == */
static inline bool value_equal(Value left, Value right)
{
    if (left.type == TYPE_INT && right.type == TYPE_INT)
        return left.integer == right.integer;
    return value_equal_slow(left, right);
}

/* === */
static inline bool value_identical(Value left, Value right)
{
    if (left.type != right.type)
        return UNLIKELY(left.type == TYPE_REF || right.type == TYPE_REF) && value_identical_slow(left, right);
    if (left.type <= TYPE_NULL)
        return true;
    if (left.type <= TYPE_INT || left.type == TYPE_OBJECT)
        return left.integer == right.integer;
    return left.type == TYPE_STRING ? string_equal(left.string, right.string)
                                    : value_identical_slow(left, right);
}

/* 1 or 0 for ===, or -1 if that takes more than a look at the elements of two lists or records. A leaf. */
int values_flatly_identical(Value left, Value right);

/* <=> on two arrays, or on two tables of properties. */
int array_compare(Array *left, Array *right);
