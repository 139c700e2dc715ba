/* The filters of filter_var. */
#pragma once

#include "vm/value/string.h"

/* The values of the constants FILTER_FLAG_* and their kin. Different filters reuse some bits. */
typedef enum FilterFlags {
    ALLOW_OCTAL = 1 << 0,
    ALLOW_HEX = 1 << 1,
    STRIP_LOW = 1 << 2,
    STRIP_HIGH = 1 << 3,
    ENCODE_LOW = 1 << 4,
    ENCODE_HIGH = 1 << 5,
    ENCODE_AMPERSAND = 1 << 6,
    KEEP_QUOTES = 1 << 7,
    EMPTY_AS_NULL = 1 << 8,
    STRIP_BACKTICK = 1 << 9,
    ALLOW_FRACTION = 1 << 12,
    ALLOW_THOUSANDS = 1 << 13,
    ALLOW_EXPONENT = 1 << 14,
    REQUIRE_PATH = 1 << 18,
    REQUIRE_QUERY = 1 << 19,
    ONLY_IPV4 = 1 << 20,
    ONLY_HOST_NAME = 1 << 20,
    ALLOW_UNICODE = 1 << 20,
    ONLY_IPV6 = 1 << 21,
    REFUSE_RESERVED = 1 << 22,
    REFUSE_PRIVATE = 1 << 23,
    REQUIRE_ARRAY = 1 << 24,
    REQUIRE_SCALAR = 1 << 25,
    FORCE_ARRAY = 1 << 26,
    NULL_ON_FAILURE = 1 << 27,
    THROW_ON_FAILURE = 1 << 28,
    ONLY_GLOBAL = 1 << 29,
} FilterFlags;

typedef struct FilterSettings {
    int64_t flags;
    Value options; /* borrowed: an array, the callback, or UNDEF */
} FilterSettings;

/* Gives the filtered value, or UNDEF if the text does not pass. */
typedef Value Filter(String *text, const FilterSettings *settings);

Filter validate_int, validate_bool, validate_float, validate_regexp;
Filter validate_domain, validate_url, validate_email, validate_ip, validate_mac;
Filter sanitize_string, sanitize_encoded, sanitize_special_chars, sanitize_full_special_chars, sanitize_raw;
Filter sanitize_email, sanitize_url, sanitize_int, sanitize_float, sanitize_slashes;

/* Borrowed; UNDEF if it is not there. */
Value filter_option(const FilterSettings *settings, const char *name);

/* Whether it has only letters, digits and the `others`. */
bool is_alnum_or(Span text, const char *others);

#define URL_PUNCTUATION "$-_.+!*'(),{}|\\^~[]`<>#%\";/?:@&="

static inline Value text_if(bool passes, String *text)
{
    return passes ? value_string(string_retain(text)) : value_undef();
}
