/* Asking for a value's type, and converting it. */
#include "ext/standard/var/var.stub.h"

#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/ref.h"
#include "vm/value/resource.h"

#include <stdlib.h>

Value php_gettype(Value value)
{
    switch (value.type) {
    case TYPE_BOOL: return value_string(LITERAL("boolean"));
    case TYPE_INT: return value_string(LITERAL("integer"));
    case TYPE_FLOAT: return value_string(LITERAL("double"));
    case TYPE_STRING: return value_string(LITERAL("string"));
    case TYPE_ARRAY: return value_string(LITERAL("array"));
    case TYPE_OBJECT: return value_string(LITERAL("object"));
    default: return value_from_chars(value_legacy_type_name(value));
    }
}

/* An anonymous class's name goes on after a NUL. */
static String *visible_class_name(const Class *cls)
{
    return string_slice(cls->name, 0, strlen(cls->name->data));
}

Value php_get_debug_type(Value value)
{
    switch (value.type) {
    case TYPE_BOOL: return value_string(LITERAL("bool"));
    case TYPE_INT: return value_string(LITERAL("int"));
    case TYPE_FLOAT: return value_string(LITERAL("float"));
    case TYPE_STRING: return value_string(LITERAL("string"));
    case TYPE_ARRAY: return value_string(LITERAL("array"));
    case TYPE_OBJECT: return value_string(visible_class_name(object_class(value.object)));
    case TYPE_RESOURCE:
        return value_string(
            string_printf("resource (%s)", value.resource->kind ? value.resource->kind->name : "closed"));
    default: return value_string(LITERAL("null"));
    }
}

static ValueType type_named(Span name)
{
    static const struct {
        const char *name;
        ValueType type;
    } types[] = {
        {"int", TYPE_INT},       {"integer", TYPE_INT}, {"float", TYPE_FLOAT},       {"double", TYPE_FLOAT},
        {"string", TYPE_STRING}, {"array", TYPE_ARRAY}, {"object", TYPE_OBJECT},     {"bool", TYPE_BOOL},
        {"boolean", TYPE_BOOL},  {"null", TYPE_NULL},   {"resource", TYPE_RESOURCE},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (span_equal_folded(name, span_of(types[i].name)))
            return types[i].type;
    }
    return TYPE_UNDEF;
}

Value php_settype(Value *var, String *type)
{
    ValueType wanted = type_named(string_span(type));
    if (wanted == TYPE_RESOURCE)
        return throw_value_error("Cannot convert to resource type");
    if (wanted == TYPE_UNDEF)
        return throw_argument_value_error(2, "must be a valid type");

    Value old = value_copy_deref(*var);
    Value cast = value_cast(old, wanted);
    if (value_is_thrown(cast) && wanted == TYPE_STRING)
        cast = value_string(string_empty());
    if (!value_is_thrown(cast))
        place_assign(var, cast);
    value_release(old);
    return value_bool(true);
}

/* strtoll, which also learns the prefixes "0b" and "0o". */
static int64_t parse_in_base(const String *text, int base)
{
    const char *at = text->data + strspn(text->data, " \t\n\r\v\f");
    size_t sign = *at == '-' || *at == '+';
    char marker = at[sign] == '0' ? ascii_lower(at[sign + 1]) : '\0';
    int marked_base = marker == 'b' ? 2 : marker == 'o' ? 8 : 0;
    if (!marked_base || (base != 0 && base != marked_base))
        return strtoll(text->data, NULL, base);

    String *bare = string_concat_spans((Span){at, sign}, span_of(at + sign + 2), SPAN(""));
    int64_t number = strtoll(bare->data, NULL, marked_base);
    string_release(bare);
    return number;
}

Value php_intval(Value value, int64_t base)
{
    if (LIKELY(base == 10) || value.type != TYPE_STRING)
        return value_int(value_to_int(value));
    return value_int(parse_in_base(value.string, (int)base));
}

Value php_floatval(Value value)
{
    return value_float(value_to_float(value));
}

Value php_boolval(Value value)
{
    return value_bool(value_to_bool(value));
}

Value php_strval(Value value)
{
    String *string = value_to_string(value);
    return string ? value_string(string) : value_thrown();
}

Value php_is_null(Value value)
{
    return value_bool(value.type == TYPE_NULL);
}

Value php_is_resource(Value value)
{
    return value_bool(value.type == TYPE_RESOURCE && value.resource->kind);
}

Value php_is_bool(Value value)
{
    return value_bool(value.type == TYPE_BOOL);
}

Value php_is_int(Value value)
{
    return value_bool(value.type == TYPE_INT);
}

Value php_is_float(Value value)
{
    return value_bool(value.type == TYPE_FLOAT);
}

Value php_is_numeric(Value value)
{
    if (value.type == TYPE_STRING)
        return value_bool(numeric_value(string_span(value.string)).type != TYPE_UNDEF);
    return value_bool(value.type == TYPE_INT || value.type == TYPE_FLOAT);
}

Value php_is_string(Value value)
{
    return value_bool(value.type == TYPE_STRING);
}

Value php_is_array(Value value)
{
    return value_bool(value.type == TYPE_ARRAY);
}

Value php_is_object(Value value)
{
    return value_bool(value.type == TYPE_OBJECT);
}

Value php_is_scalar(Value value)
{
    return value_bool((value.type >= TYPE_BOOL && value.type <= TYPE_FLOAT) || value.type == TYPE_STRING);
}

static bool is_array_or_instance(Value value, ClassFlags interface)
{
    return value.type == TYPE_ARRAY ||
           (value.type == TYPE_OBJECT && object_class(value.object)->flags & interface);
}

Value php_is_iterable(Value value)
{
    return value_bool(is_array_or_instance(value, CLASS_TRAVERSABLE));
}

Value php_is_countable(Value value)
{
    return value_bool(is_array_or_instance(value, CLASS_COUNTABLE));
}
