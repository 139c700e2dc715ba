/* JSON text to and from PHP values. */
#pragma once

#include "vm/value/string_builder.h"

typedef enum JsonFlags {
    JSON_HEX_TAG = 1 << 0,
    JSON_HEX_AMP = 1 << 1,
    JSON_HEX_APOS = 1 << 2,
    JSON_HEX_QUOT = 1 << 3,
    JSON_FORCE_OBJECT = 1 << 4,
    JSON_NUMERIC_CHECK = 1 << 5,
    JSON_UNESCAPED_SLASHES = 1 << 6,
    JSON_PRETTY_PRINT = 1 << 7,
    JSON_UNESCAPED_UNICODE = 1 << 8,
    JSON_PARTIAL_OUTPUT_ON_ERROR = 1 << 9,
    JSON_PRESERVE_ZERO_FRACTION = 1 << 10,
    JSON_UNESCAPED_LINE_TERMINATORS = 1 << 11,

    JSON_OBJECT_AS_ARRAY = 1 << 0, /* these two are for decoding */
    JSON_BIGINT_AS_STRING = 1 << 1,

    JSON_INVALID_UTF8_IGNORE = 1 << 20,
    JSON_INVALID_UTF8_SUBSTITUTE = 1 << 21,
    JSON_THROW_ON_ERROR = 1 << 22,
} JsonFlags;

typedef enum JsonError {
    JSON_ERROR_NONE,
    JSON_ERROR_DEPTH,
    JSON_ERROR_STATE_MISMATCH,
    JSON_ERROR_CTRL_CHAR,
    JSON_ERROR_SYNTAX,
    JSON_ERROR_UTF8,
    JSON_ERROR_RECURSION,
    JSON_ERROR_INF_OR_NAN,
    JSON_ERROR_UNSUPPORTED_TYPE,
    JSON_ERROR_INVALID_PROPERTY_NAME,
    JSON_ERROR_UTF16,
    JSON_ERROR_NON_BACKED_ENUM,
} JsonError;

/* Appends to `out`, and returns the last error met. May throw. */
JsonError json_encode(StringBuilder *out, Value value, JsonFlags flags, int max_depth);
/* With a NULL `result` it only validates. *result is set only without an error. */
JsonError json_decode(Value *result, const String *text, JsonFlags flags, int max_depth);
