#include "vm/array/key.h"

#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/resource.h"

#include <inttypes.h>

bool key_parse_integer(Span text, int64_t *integer)
{
    enum { MAX_DIGITS = 19 };
    bool is_negative = text.data[0] == '-';
    const char *digits = text.data + is_negative;
    size_t count = text.length - is_negative;
    if (count == 0 || count > MAX_DIGITS || (digits[0] == '0' && text.length > 1))
        return false;
    uint64_t magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned digit = (unsigned char)(digits[i] - '0');
        if (digit > 9)
            return false;
        magnitude = magnitude * 10 + digit;
    }
    if (magnitude > (uint64_t)INT64_MAX + is_negative)
        return false;
    *integer = (int64_t)(is_negative ? -magnitude : magnitude);
    return true;
}

static void throw_bad_key(Value value, KeyUse use)
{
    throw_type_error("Cannot %s offset of type %s %s", use == KEY_UNSET ? "unset" : "access",
                     value_type_name(value), use == KEY_ISSET ? "in isset or empty" : "on array");
}

bool key_of_value_slow(Value value, KeyUse use, ArrayKey *key)
{
    value = value_deref(value);
    switch (value.type) {
    case TYPE_STRING: *key = key_of_string(value.string); return true;
    case TYPE_BOOL:
    case TYPE_INT: *key = key_of_int(value.integer); return true;
    case TYPE_FLOAT: *key = key_of_int(float_coerce_to_int(value.real)); break;
    case TYPE_UNDEF:
    case TYPE_NULL:
        *key = key_of_name(string_empty());
        if (use != KEY_UNSET)
            raise_deprecated("Using null as an array offset is deprecated, use an empty string instead");
        break;
    case TYPE_RESOURCE:
        *key = key_of_int(value.resource->id);
        raise_warning("Resource ID#%" PRId64 " used as offset, casting to integer (%" PRId64 ")",
                      key->integer, key->integer);
        break;
    default: throw_bad_key(value, use); return false;
    }
    return !exception_pending();
}

void warn_undefined_key(ArrayKey key)
{
    if (key.string)
        raise_warning("Undefined array key \"%s\"", key.string->data);
    else
        raise_warning("Undefined array key %" PRId64, key.integer);
}
