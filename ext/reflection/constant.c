/* ReflectionConstant. */
#include "ext/reflection/reflector.h"
#include "vm/builtin/registry.h"

typedef struct GlobalConstant {
    String *file;          /* of a declared one */
    const char *extension; /* of a builtin one */
    AttributeList attributes;
    bool is_deprecated;
} GlobalConstant;

static GlobalConstant look_up(const String *text)
{
    const Name *name = name_find_string(NAME_CONSTANT, text);
    if (name && name->is_builtin) {
        uint32_t index = name->builtin_index;
        return (GlobalConstant){NULL, builtin_extension(NAME_CONSTANT, index),
                                builtin_constant_attributes(index), builtin_constant_is_deprecated(index)};
    }
    uint32_t count;
    const DeclaredConstant *declared = constants_declared(&count);
    for (uint32_t i = 0; i < count; i++) {
        if (declared[i].name == name)
            return (GlobalConstant){declared[i].file, NULL,
                                    declared[i].attributes ? *declared[i].attributes : (AttributeList){0},
                                    declared[i].is_deprecated};
    }
    return (GlobalConstant){.extension = "Core"};
}

void describe_constant(StringBuilder *out, String *name, int indent)
{
    GlobalConstant constant = look_up(name);
    Value value = constant_peek(string_span(name));
    builder_printf(out, "%*sConstant [ ", indent, "");
    if (constant.extension || constant.is_deprecated)
        builder_printf(out, "<%s%s%s> ", constant.extension ? "persistent" : "",
                       constant.extension && constant.is_deprecated ? ", " : "",
                       constant.is_deprecated ? "deprecated" : "");
    builder_printf(out, "%s %s ] { ", value_type_name(value), name->data);
    describe_constant_value(out, value);
    builder_append_chars(out, " }\n");
}

Value php_ReflectionConstant___construct(Object *self, String *name)
{
    if (constant_peek(string_span(name)).type == TYPE_UNDEF)
        return throw_reflection("Constant \"%s\" does not exist", name->data);
    String *plain = string_slice(name, name->data[0] == '\\', name->length - (name->data[0] == '\\'));
    reflector_set(self, (Reflected){.held = value_string(plain)}, name, NULL);
    string_release(plain);
    return value_null();
}

static String *name_of(Object *self)
{
    return reflected(self).held.string;
}

Value php_ReflectionConstant___toString(Object *self)
{
    StringBuilder text = {0};
    describe_constant(&text, name_of(self), 0);
    return value_string(builder_finish(&text));
}

Value php_ReflectionConstant_getName(Object *self)
{
    return value_string(string_retain(name_of(self)));
}

Value php_ReflectionConstant_getNamespaceName(Object *self)
{
    return namespace_of(name_of(self));
}

Value php_ReflectionConstant_getShortName(Object *self)
{
    return short_name_of(name_of(self));
}

Value php_ReflectionConstant_getValue(Object *self)
{
    return value_retain(constant_peek(string_span(name_of(self))));
}

Value php_ReflectionConstant_isDeprecated(Object *self)
{
    return value_bool(look_up(name_of(self)).is_deprecated);
}

Value php_ReflectionConstant_getFileName(Object *self)
{
    return string_or_false(look_up(name_of(self)).file);
}

Value php_ReflectionConstant_getExtension(Object *self)
{
    return reflect_extension(look_up(name_of(self)).extension);
}

Value php_ReflectionConstant_getExtensionName(Object *self)
{
    return chars_or_false(look_up(name_of(self)).extension);
}

Value php_ReflectionConstant_getAttributes(Object *self, String *name, int64_t flags)
{
    return reflect_attributes((AttributeSite){look_up(name_of(self)).attributes, TARGET_CONSTANT}, name,
                              flags);
}
