#include "ext/json/json.h"
#include "ext/json/json.stub.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

#include <limits.h>

static const char *const error_messages[] = {
    [JSON_ERROR_NONE] = "No error",
    [JSON_ERROR_DEPTH] = "Maximum stack depth exceeded",
    [JSON_ERROR_STATE_MISMATCH] = "State mismatch (invalid or malformed JSON)",
    [JSON_ERROR_CTRL_CHAR] = "Control character error, possibly incorrectly encoded",
    [JSON_ERROR_SYNTAX] = "Syntax error",
    [JSON_ERROR_UTF8] = "Malformed UTF-8 characters, possibly incorrectly encoded",
    [JSON_ERROR_RECURSION] = "Recursion detected",
    [JSON_ERROR_INF_OR_NAN] = "Inf and NaN cannot be JSON encoded",
    [JSON_ERROR_UNSUPPORTED_TYPE] = "Type is not supported",
    [JSON_ERROR_INVALID_PROPERTY_NAME] = "The decoded property name is invalid",
    [JSON_ERROR_UTF16] = "Single unpaired UTF-16 surrogate in unicode escape",
    [JSON_ERROR_NON_BACKED_ENUM] = "Non-backed enums have no default serialization",
};

static RequestState last_error_state = {.size = sizeof(JsonError)};

static JsonError *last_error(void)
{
    return request_state(&last_error_state);
}

/* A call that throws its errors leaves the last error alone. */
static void report(JsonError error, bool throws)
{
    if (!throws)
        *last_error() = error;
    else if (error)
        throw_with_code(class_JsonException(), error, "%s", error_messages[error]);
}

Value php_json_encode(Value value, int64_t flags, int64_t depth)
{
    StringBuilder out = {0};
    JsonError error = json_encode(&out, value, (JsonFlags)flags, (int)depth);
    bool allows_partial = flags & JSON_PARTIAL_OUTPUT_ON_ERROR;
    report(error, (flags & JSON_THROW_ON_ERROR) && !allows_partial);
    if (!error || allows_partial)
        return value_string(builder_finish(&out));
    builder_discard(&out);
    return value_bool(false);
}

static bool check_depth(int64_t depth, uint32_t position)
{
    if (depth <= 0)
        throw_nonpositive_argument(position);
    else if (depth > INT_MAX)
        throw_argument_value_error(position, "must be less than %d", INT_MAX);
    return depth > 0 && depth <= INT_MAX;
}

Value php_json_decode(String *json, Value associative, int64_t depth, int64_t flags)
{
    bool throws = flags & JSON_THROW_ON_ERROR;
    report(JSON_ERROR_NONE, throws);
    if (json->length && !check_depth(depth, 3))
        return value_thrown();
    if (associative.type == TYPE_BOOL)
        flags = associative.integer ? flags | JSON_OBJECT_AS_ARRAY : flags & ~JSON_OBJECT_AS_ARRAY;
    Value result = value_null();
    report(json_decode(&result, json, (JsonFlags)flags, (int)depth), throws);
    return result;
}

Value php_json_validate(String *json, int64_t depth, int64_t flags)
{
    if (flags && flags != JSON_INVALID_UTF8_IGNORE)
        return throw_argument_value_error(3,
                                          "must be a valid flag (allowed flags: JSON_INVALID_UTF8_IGNORE)");
    *last_error() = JSON_ERROR_NONE;
    if (json->length && !check_depth(depth, 2))
        return value_thrown();
    *last_error() = json_decode(NULL, json, (JsonFlags)flags, (int)depth);
    return value_bool(*last_error() == JSON_ERROR_NONE);
}

Value php_json_last_error(void)
{
    return value_int(*last_error());
}

Value php_json_last_error_msg(void)
{
    return value_from_chars(error_messages[*last_error()]);
}
