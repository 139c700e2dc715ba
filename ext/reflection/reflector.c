#include "ext/reflection/reflector.h"

static void free_reflector(Object *self)
{
    Reflected *state = NATIVE_STATE(Reflected, self);
    state->is_set = false;
    place_replace(&state->held, value_undef());
}

static void reflector_children(Object *self, ChildVisitor *visit, void *data)
{
    Value held = NATIVE_STATE(Reflected, self)->held;
    if (value_is_counted(held))
        visit(held, data);
}

#define REFLECTOR(Name) \
    const NativeClass native_##Name = { \
        .size = sizeof(Reflected), .free = free_reflector, .children = reflector_children}

REFLECTOR(ReflectionAttribute);
REFLECTOR(ReflectionClass);
REFLECTOR(ReflectionClassConstant);
REFLECTOR(ReflectionConstant);
REFLECTOR(ReflectionExtension);
REFLECTOR(ReflectionFiber);
REFLECTOR(ReflectionFunctionAbstract);
REFLECTOR(ReflectionGenerator);
REFLECTOR(ReflectionParameter);
REFLECTOR(ReflectionProperty);
REFLECTOR(ReflectionReference);
REFLECTOR(ReflectionType);
REFLECTOR(ReflectionZendExtension);

Reflected reflected_stand_in(const Object *self)
{
    static const Attribute attribute = {{(String *)&empty_string}};
    Class *cls = class_ReflectionClass();
    if (!exception_pending())
        throw_plain_error("Internal error: Failed to retrieve the reflection object");
    Reflected state = {.cls = cls,
                       .func = cls->special[METHOD_CONSTRUCT],
                       .property = class_property_at(cls, 0),
                       .held = value_string(LITERAL("E_ALL"))};
    const NativeClass *native = object_class(self)->native;
    if (native == &native_ReflectionClassConstant)
        state.constant = class_constant_at(cls, 0);
    else if (native == &native_ReflectionType)
        state.type = (TypeHint){HINT_NULL};
    else if (native == &native_ReflectionAttribute)
        state.attributes = (AttributeSite){{1, &attribute}};
    else
        state.extension = "Reflection";
    return state;
}

static void set_name(Object *self, uint32_t slot, String *name)
{
    if (name)
        place_replace(place_deref(&self->properties[slot]), value_string(string_retain(name)));
}

void reflector_set_names(Object *self, String *name, String *class_name)
{
    set_name(self, 0, name);
    set_name(self, 1, class_name);
}

Class *find_class(String *name, int64_t error_code)
{
    Class *cls = class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (!cls && !exception_pending())
        throw_with_code(class_ReflectionException(), error_code, "Class \"%s\" does not exist", name->data);
    return cls;
}

Class *class_of_object_or_name(Value object_or_name, int64_t error_code)
{
    if (object_or_name.type == TYPE_OBJECT)
        return object_class(object_or_name.object);
    return find_class(object_or_name.string, error_code);
}

Value string_or_false(String *string)
{
    return string ? value_string(string_retain(string)) : value_bool(false);
}

Value chars_or_false(const char *text)
{
    return text ? value_from_chars(text) : value_bool(false);
}

static size_t namespace_length(const String *name)
{
    const char *slash = memrchr(name->data, '\\', name->length);
    return slash ? (size_t)(slash - name->data) : 0;
}

bool name_has_namespace(const String *name)
{
    return namespace_length(name) > 0;
}

Value namespace_of(String *name)
{
    return value_string(string_slice(name, 0, namespace_length(name)));
}

Value short_name_of(String *name)
{
    size_t start = name_has_namespace(name) ? namespace_length(name) + 1 : 0;
    return value_string(string_slice(name, start, name->length - start));
}

Value php_ReflectionClass___clone(Object *self)
{
    return throw_reflection("Cannot clone object using __clone()");
}

Value php_Reflection_getModifierNames(Class *called, int64_t modifiers)
{
    enum { READONLY_CLASS = 65536, VISIBILITY = 7, SET_VISIBILITY = MOD_PROTECTED_SET | MOD_PRIVATE_SET };
    static const struct {
        int64_t mask, wanted; /* if `wanted` is zero, any bit of the mask will do */
        const char *name;
    } words[] = {
        {MOD_ABSTRACT, 0, "abstract"},
        {MOD_FINAL, 0, "final"},
        {MOD_VIRTUAL, 0, "virtual"},
        {VISIBILITY, MOD_PUBLIC, "public"},
        {VISIBILITY, MOD_PRIVATE, "private"},
        {VISIBILITY, MOD_PROTECTED, "protected"},
        {SET_VISIBILITY, MOD_PROTECTED_SET, "protected(set)"},
        {SET_VISIBILITY, MOD_PRIVATE_SET, "private(set)"},
        {MOD_STATIC, 0, "static"},
        {MOD_READONLY | READONLY_CLASS, 0, "readonly"},
    };
    Array *names = array_empty();
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        int64_t bits = modifiers & words[i].mask;
        if (words[i].wanted ? bits == words[i].wanted : bits != 0)
            array_append(&names, value_from_chars(words[i].name));
    }
    return value_array(names);
}
