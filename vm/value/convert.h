/*
 * PHP's casts, with their diagnostics; after one of those, exception_pending() has the last word.
 * Each looks through a REF and treats UNDEF as null.
 */
#pragma once

#include "vm/value/number.h"
#include "vm/value/string.h"

bool value_to_bool_slow(Value value);
int64_t value_to_int_slow(Value value);
double value_to_float_slow(Value value);
String *value_to_string_slow(Value value);

ALWAYS_INLINE bool value_to_bool(Value value)
{
    if (LIKELY(value.type == TYPE_BOOL || value.type == TYPE_INT))
        return value.integer != 0;
    return value.type > TYPE_NULL && value_to_bool_slow(value);
}

static inline int64_t value_to_int(Value value)
{
    return LIKELY(value.type == TYPE_INT) ? value.integer : value_to_int_slow(value);
}

static inline double value_to_float(Value value)
{
    return LIKELY(value.type == TYPE_FLOAT) ? value.real : value_to_float_slow(value);
}

/* NULL if it threw. */
static inline String *value_to_string(Value value)
{
    return LIKELY(value.type == TYPE_STRING) ? string_retain(value.string) : value_to_string_slow(value);
}

/* An INT or FLOAT, as a cast would choose; strings raise nothing. */
Value value_to_number(Value value);
/* NULL if it threw. */
Array *value_to_array(Value value);
/* A cast to NULL, BOOL, INT, FLOAT, STRING, ARRAY or OBJECT; THROWN if it threw. */
Value value_cast(Value value, ValueType type);

/* The silent casts of a string. */
static inline bool string_to_bool(const String *string)
{
    return string->length > 1 || (string->length == 1 && string->data[0] != '0');
}

int64_t string_to_int(const String *string);
double string_to_float(const String *string);

String *string_from_int(int64_t number);
/* By the `precision` setting, and silent for NAN. */
String *string_from_float(double number);

/* The settings `precision` and `serialize_precision`, for format_float. */
int float_precision(void);
int float_serialize_precision(void);

/* How a numeric string becomes an int: the nearest one, and zero for an infinity. Silent. */
int64_t float_saturate_to_int(double number);
/* An explicit cast, which warns about a float that no int represents. */
int64_t float_cast_to_int(double number);
/* An implicit conversion, as for an array key: also deprecates the loss of a fraction. */
int64_t float_coerce_to_int(double number);
/* "Implicit conversion from float 1.5 to int loses precision", and the same for a float-string. */
void deprecate_lossy_float(double number);
void deprecate_lossy_float_string(const String *string);

/* Names for messages; borrowed. */

/* "null", "bool", "int", "float", "string", "array", "object" or "resource". */
const char *type_name(ValueType type);
/* The same, but an object gives its class: "Unsupported operand types: Foo + int". */
const char *value_type_name(Value value);
/* The same, but a bool gives "true" or "false": "must be of type int, false given". */
const char *value_name(Value value);
/* As gettype: "NULL", "boolean", "integer", "double", "resource (closed)" and so on. */
const char *value_legacy_type_name(Value value);
