#include "vm/value/convert.h"

#include "vm/array/array.h"
#include "vm/object/closure.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/resource.h"
#include "vm/value/short_text.h"

#include <inttypes.h>
#include <math.h>

int float_precision(void)
{
    return (int)MIN(ini_int(&ini_precision), FLOAT_MAX_DIGITS);
}

int float_serialize_precision(void)
{
    return (int)MIN(ini_int(&ini_serialize_precision), FLOAT_MAX_DIGITS);
}

/* "unexpected NAN value was coerced to TYPE" */
static void warn_nan_coerced(const char *type_name)
{
    raise_warning("unexpected NAN value was coerced to %s", type_name);
}

void deprecate_lossy_float(double number)
{
    char buffer[FLOAT_TEXT_SIZE];
    raise_deprecated("Implicit conversion from float %s to int loses precision",
                     format_float(buffer, number, PRECISION_SHORTEST).data);
}

void deprecate_lossy_float_string(const String *string)
{
    raise_deprecated("Implicit conversion from float-string \"%s\" to int loses precision", string->data);
}

int64_t float_cast_to_int(double number)
{
    if (LIKELY(float_fits_int(number)))
        return (int64_t)number;
    char buffer[FLOAT_TEXT_SIZE];
    raise_warning("The float %s is not representable as an int, cast occurred",
                  format_float(buffer, number, PRECISION_SHORTEST).data);
    return float_wrap_to_int(number);
}

int64_t float_coerce_to_int(double number)
{
    int64_t integer = float_cast_to_int(number);
    if (UNLIKELY((double)integer != number) && (float_fits_int(number) || isnan(number)))
        deprecate_lossy_float(number);
    return integer;
}

int64_t float_saturate_to_int(double number)
{
    if (float_fits_int(number))
        return (int64_t)number;
    return !isfinite(number) ? 0 : number > 0 ? INT64_MAX : INT64_MIN;
}

int64_t string_to_int(const String *string)
{
    Numeric number = numeric_parse(string_span(string));
    return number.type == TYPE_FLOAT ? float_saturate_to_int(number.real) : number.integer;
}

double string_to_float(const String *string)
{
    Span text = string_span(string);
    for (; *text.data == ' ' || (*text.data >= '\t' && *text.data <= '\r'); text.data++)
        text.length--;
    return float_parse(text, NULL);
}

String *string_from_int(int64_t number)
{
    if ((uint64_t)number <= 9)
        return string_of_byte((unsigned char)('0' + number));
    if (is_short_number(number))
        return short_text_to_string(short_text_of_number(number));
    char buffer[INT_TEXT_SIZE];
    return string_new(format_int(buffer, number));
}

String *string_from_float(double number)
{
    char buffer[FLOAT_TEXT_SIZE];
    return string_new(format_float(buffer, number, float_precision()));
}

static void check_nan(Value value, ValueType target)
{
    if (UNLIKELY(value.type == TYPE_FLOAT && isnan(value.real)))
        warn_nan_coerced(type_name(target));
}

bool value_to_bool_slow(Value value)
{
    value = value_deref(value);
    switch (value.type) {
    case TYPE_STRING: return string_to_bool(value.string);
    case TYPE_ARRAY: return value.array->count != 0;
    case TYPE_OBJECT: return object_to_bool(value.object);
    case TYPE_FLOAT: check_nan(value, TYPE_BOOL); return value.real != 0;
    default: return value.type > TYPE_NULL && value.integer != 0;
    }
}

int64_t value_to_int_slow(Value value)
{
    value = value_deref(value);
    switch (value.type) {
    case TYPE_BOOL:
    case TYPE_INT: return value.integer;
    case TYPE_FLOAT: return float_cast_to_int(value.real);
    case TYPE_STRING: return string_to_int(value.string);
    case TYPE_ARRAY: return value.array->count != 0;
    case TYPE_OBJECT: return object_to_int(value.object);
    case TYPE_RESOURCE: return value.resource->id;
    default: return 0;
    }
}

double value_to_float_slow(Value value)
{
    value = value_deref(value);
    switch (value.type) {
    case TYPE_FLOAT: return value.real;
    case TYPE_STRING: return string_to_float(value.string);
    case TYPE_OBJECT: return object_to_float(value.object);
    default: return (double)value_to_int(value);
    }
}

String *value_to_string_slow(Value value)
{
    value = value_deref(value);
    switch (value.type) {
    case TYPE_STRING: return string_retain(value.string);
    case TYPE_INT: return string_from_int(value.integer);
    case TYPE_BOOL: return value.integer ? string_of_byte('1') : string_empty();
    case TYPE_FLOAT:
        if (LIKELY(!isnan(value.real)))
            return string_from_float(value.real);
        warn_nan_coerced("string");
        return exception_pending() ? NULL : LITERAL("NAN");
    case TYPE_ARRAY:
        raise_warning("Array to string conversion");
        return exception_pending() ? NULL : LITERAL("Array");
    case TYPE_OBJECT: return object_to_string(value.object);
    case TYPE_RESOURCE: return string_printf("Resource id #%" PRId64, value.resource->id);
    default: return string_empty();
    }
}

static Value object_to_number(Object *object)
{
    Value number = object_try_cast(object, TYPE_INT);
    if (number.type == TYPE_INT || number.type == TYPE_FLOAT)
        return number;
    if (!exception_pending())
        raise_warning("Object of class %s could not be converted to number",
                      value_type_name(value_object(object)));
    return value_int(1);
}

Value value_to_number(Value value)
{
    value = value_deref(value);
    if (value.type == TYPE_STRING) {
        Numeric number = numeric_parse(string_span(value.string));
        return number.type == TYPE_FLOAT ? value_float(number.real) : value_int(number.integer);
    }
    if (value.type == TYPE_OBJECT)
        return object_to_number(value.object);
    return value.type == TYPE_FLOAT ? value : value_int(value_to_int(value));
}

Array *value_to_array(Value value)
{
    value = value_deref(value);
    if (value.type == TYPE_ARRAY)
        return array_retain(value.array);
    if (value.type <= TYPE_NULL)
        return array_empty();
    if (value.type == TYPE_OBJECT && !object_is_closure(value.object))
        return object_properties(value.object, PURPOSE_ARRAY_CAST);
    check_nan(value, TYPE_ARRAY);
    value_retain(value);
    return array_new_list(&value, 1);
}

static Object *value_to_object(Value value)
{
    if (value.type == TYPE_OBJECT)
        return object_retain(value.object);
    if (value.type == TYPE_ARRAY)
        return object_from_array(array_retain(value.array));
    if (value.type <= TYPE_NULL)
        return object_new_std();
    check_nan(value, TYPE_OBJECT);
    Array *properties = array_empty();
    array_set_field(&properties, "scalar", value_retain(value));
    return object_from_array(properties);
}

static Value cast_unchecked(Value value, ValueType type)
{
    switch (type) {
    case TYPE_BOOL: return value_bool(value_to_bool(value));
    case TYPE_INT: return value_int(value_to_int(value));
    case TYPE_FLOAT: return value_float(value_to_float(value));
    case TYPE_STRING: return value_string(value_to_string(value));
    case TYPE_ARRAY: return value_array(value_to_array(value));
    case TYPE_OBJECT: return value_object(value_to_object(value));
    default: check_nan(value, TYPE_NULL); return value_null();
    }
}

Value value_cast(Value value, ValueType type)
{
    Value result = cast_unchecked(value_deref(value), type);
    if (!exception_pending())
        return result;
    if (result.pointer)
        value_release(result);
    return value_thrown();
}

const char *type_name(ValueType type)
{
    switch (type) {
    case TYPE_BOOL: return "bool";
    case TYPE_INT: return "int";
    case TYPE_FLOAT: return "float";
    case TYPE_STRING: return "string";
    case TYPE_ARRAY: return "array";
    case TYPE_OBJECT: return "object";
    case TYPE_RESOURCE: return "resource";
    default: return "null";
    }
}

const char *value_type_name(Value value)
{
    value = value_deref(value);
    return value.type == TYPE_OBJECT ? object_class(value.object)->name->data : type_name(value.type);
}

const char *value_name(Value value)
{
    value = value_deref(value);
    return value.type != TYPE_BOOL ? value_type_name(value) : value.integer ? "true" : "false";
}

const char *value_legacy_type_name(Value value)
{
    value = value_deref(value);
    switch (value.type) {
    case TYPE_UNDEF:
    case TYPE_NULL: return "NULL";
    case TYPE_BOOL: return "boolean";
    case TYPE_INT: return "integer";
    case TYPE_FLOAT: return "double";
    case TYPE_RESOURCE: return value.resource->kind ? "resource" : "resource (closed)";
    default: return type_name(value.type);
    }
}
