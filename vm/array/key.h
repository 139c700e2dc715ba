/* The keys of arrays. */
#pragma once

#include "vm/value/number.h"
#include "vm/value/string.h"

/* A normalized key: a string that is not integer-like, or else an integer. The string is borrowed. */
typedef struct ArrayKey {
    String *string; /* NULL for an integer key */
    int64_t integer;
} ArrayKey;

bool key_parse_integer(Span text, int64_t *integer);

ALWAYS_INLINE bool key_may_start_integer(char first)
{
    return (unsigned char)(first - '-') <= '9' - '-';
}

/* Its first word rules out most other keys that start with a digit, such as "3,4" and dates. */
ALWAYS_INLINE bool key_may_be_integer(const String *key)
{
    if (LIKELY(!key_may_start_integer(key->data[0])))
        return false;
    uint64_t others = (((uint64_t)1 << 8 * MIN(key->length, 7U)) - 1) & 0xF0F0F0F0F0F0F000U;
    uint64_t digits = bytes_load64(key->data) ^ 0x3030303030303030U;
    return !((digits | (digits + 0x0606060606060600U)) & others);
}

/* Whether the text is an int as PHP prints it, such as "12" or "-3" but not "012", "-0" or "1.0". */
ALWAYS_INLINE bool key_is_integer_like(Span text, int64_t *integer)
{
    return text.length && UNLIKELY(key_may_start_integer(text.data[0])) && key_parse_integer(text, integer);
}

static inline ArrayKey key_of_int(int64_t integer)
{
    return (ArrayKey){NULL, integer};
}

/* A name is a string that is used as a key as it stands: known not to be integer-like, or a property's. */
static inline ArrayKey key_of_name(String *name)
{
    return (ArrayKey){name, 0};
}

static inline ArrayKey key_of_string(String *string)
{
    int64_t integer;
    return key_may_be_integer(string) && key_parse_integer(string_span(string), &integer)
               ? key_of_int(integer)
               : key_of_name(string);
}

/* What the key is for, which words the messages about a bad one. */
typedef enum KeyUse { KEY_ACCESS, KEY_ISSET, KEY_UNSET } KeyUse;

/* Whether it becomes a key without a diagnostic. */
static inline bool key_is_silent(Value value)
{
    return value.type == TYPE_INT || value.type == TYPE_STRING || value.type == TYPE_BOOL ||
           (value.type == TYPE_FLOAT && float_is_integral(value.real));
}

bool key_of_value_slow(Value value, KeyUse use, ArrayKey *key);

/*
 * The key that `$array[value]` means. False if it threw. For any type but INT and STRING it may raise
 * a diagnostic, and so run PHP code: find the array only afterwards.
 */
static inline bool key_of_value(Value value, KeyUse use, ArrayKey *key)
{
    if (value.type == TYPE_INT)
        *key = key_of_int(value.integer);
    else if (value.type == TYPE_STRING)
        *key = key_of_string(value.string);
    else
        return key_of_value_slow(value, use, key);
    return true;
}

/* Borrowed. */
static inline Value key_value(ArrayKey key)
{
    return key.string ? value_string(key.string) : value_int(key.integer);
}

static inline bool key_equal(ArrayKey a, ArrayKey b)
{
    return a.string ? b.string && string_equal(a.string, b.string) : !b.string && a.integer == b.integer;
}

/* The warning `Undefined array key "name"`. */
void warn_undefined_key(ArrayKey key);
