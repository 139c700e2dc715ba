/* What a request keeps for a class with CLASS_NEEDS_INITIALIZING. */
#pragma once

#include "vm/object/class.h"

/* In the cell Class.ready. */
typedef struct ClassValues {
    const Value *defaults;
    Array *cases; /* of a backed enum: by value */
} ClassValues;

/* enum.c */
Value enum_new_case(const ClassConstant *constant);
bool enum_index_cases(Class *cls, ClassValues *values);
Value enum_method_cases(Class *called);
Value enum_method_from(Class *called, Value value);
Value enum_method_try_from(Class *called, Value value);
