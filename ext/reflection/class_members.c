/* ReflectionClass: methods, properties and constants. */
#include "ext/reflection/reflector.h"
#include "vm/object/property.h"

static bool passes(Value filter, Modifiers modifiers)
{
    return filter.type != TYPE_INT || filter.integer & modifiers;
}

/* Methods */

Value php_ReflectionClass_getConstructor(Object *self)
{
    Class *cls = reflected(self).cls;
    Func *constructor = cls->special[METHOD_CONSTRUCT];
    return constructor ? reflect_plain_method(cls, constructor) : value_null();
}

/* Even without an instance, the class Closure shows an __invoke. It has no parameters. */
static bool find_own_method(Reflected state, Span name, Reflected *method)
{
    if (peek_method(state.cls, state.held, name, method))
        return true;
    *method = (Reflected){.cls = state.cls, .func = state.cls->special[METHOD_CONSTRUCT], .is_invoke = true};
    return state.cls->flags & CLASS_CLOSURE && span_equal_folded(name, SPAN("__invoke"));
}

Value php_ReflectionClass_hasMethod(Object *self, String *name)
{
    Reflected method;
    return value_bool(find_own_method(reflected(self), string_span(name), &method));
}

Value php_ReflectionClass_getMethod(Object *self, String *name)
{
    Reflected state = reflected(self), method;
    if (exception_pending())
        return value_thrown();
    if (!find_own_method(state, string_span(name), &method))
        return throw_reflection("Method %s::%s() does not exist", state.cls->name->data, name->data);
    return reflect_method(method);
}

Value php_ReflectionClass_getMethods(Object *self, Value filter)
{
    Reflected state = reflected(self), invoke;
    Array *methods = array_new(state.cls->methods.count);
    for (uint32_t i = 0; i < state.cls->methods.count; i++) {
        Func *method = class_method_at(state.cls, i);
        if (passes(filter, method->modifiers) &&
            !is_inherited_private(state.cls, method->scope, method->modifiers))
            array_append(&methods, reflect_plain_method(state.cls, method));
    }
    if (state.cls->flags & CLASS_CLOSURE && passes(filter, MOD_PUBLIC) &&
        find_own_method(state, SPAN("__invoke"), &invoke))
        array_append(&methods, reflect_method(invoke));
    return value_array(methods);
}

/* Properties */

const Property *visible_property(const Class *cls, String *name)
{
    const Property *property = class_find_property(cls, name);
    return property && !is_inherited_private(cls, property->owner, property->modifiers) ? property : NULL;
}

Array *dynamic_property_names(Value object)
{
    Array *names = array_empty();
    if (object.type != TYPE_OBJECT)
        return names;
    Array *properties = object_plain_properties(object.object);
    array_each(entry, properties) {
        String *name = value_to_string(key_value(entry_key(entry)));
        const Property *declared = visible_property(object_class(object.object), name);
        if ((declared && !(declared->modifiers & MOD_STATIC)) || (name->length && !name->data[0]))
            string_release(name);
        else
            array_append(&names, value_string(name));
    }
    array_release(properties);
    return names;
}

static bool has_dynamic_property(Reflected state, String *name)
{
    return state.held.type == TYPE_OBJECT && !class_find_property(state.cls, name) &&
           property_has(state.held.object, name, accessor_in(NULL), PRESENCE_EXISTS);
}

Value php_ReflectionClass_hasProperty(Object *self, String *name)
{
    Reflected state = reflected(self);
    return value_bool(visible_property(state.cls, name) || has_dynamic_property(state, name));
}

static Value reflect_declared_property(Class *cls, String *name)
{
    const Property *property = visible_property(cls, name);
    return property ? reflect_property(cls, property, name)
                    : throw_reflection("Property %s::$%s does not exist", cls->name->data, name->data);
}

/* "Base::name" */
static Value reflect_qualified_property(const Class *cls, String *qualified, size_t class_length)
{
    String *class_name = string_slice(qualified, 0, class_length);
    String *lower = string_to_lower(class_name);
    String *name = string_slice(qualified, class_length + 2, qualified->length - class_length - 2);
    Class *base = find_class(lower, -1);
    Value result = value_thrown();
    if (base && class_is_a(cls, base))
        result = reflect_declared_property(base, name);
    else if (base)
        throw_with_code(class_ReflectionException(), -1,
                        "Fully qualified property name %s::$%s does not specify a base class of %s",
                        base->name->data, name->data, cls->name->data);
    string_release(class_name);
    string_release(lower);
    string_release(name);
    return result;
}

Value php_ReflectionClass_getProperty(Object *self, String *name)
{
    Reflected state = reflected(self);
    if (exception_pending())
        return value_thrown();
    if (has_dynamic_property(state, name))
        return reflect_property(state.cls, NULL, name);
    const char *separator = strstr(name->data, "::");
    if (separator)
        return reflect_qualified_property(state.cls, name, (size_t)(separator - name->data));
    return reflect_declared_property(state.cls, name);
}

Value php_ReflectionClass_getProperties(Object *self, Value filter)
{
    Reflected state = reflected(self);
    Array *properties = array_empty();
    for (uint32_t i = 0; i < state.cls->properties.count; i++) {
        const Property *property = class_property_at(state.cls, i);
        if (passes(filter, property->modifiers) &&
            !is_inherited_private(state.cls, property->owner, property->modifiers))
            array_append(&properties, reflect_property(property->owner, property, property->name));
    }
    Array *dynamic = passes(filter, MOD_PUBLIC) ? dynamic_property_names(state.held) : array_empty();
    array_each(entry, dynamic)
        array_append(&properties, reflect_property(state.cls, NULL, entry_value(entry).string));
    array_release(dynamic);
    return value_array(properties);
}

static void add_defaults(Array **defaults, Class *cls, Modifiers staticness)
{
    for (uint32_t i = 0; i < cls->properties.count && !exception_pending(); i++) {
        const Property *property = class_property_at(cls, i);
        if ((property->modifiers & (MOD_STATIC | MOD_VIRTUAL)) != staticness ||
            is_inherited_private(cls, property->owner, property->modifiers))
            continue;
        const Initializer *initializer = &property->decl->default_value;
        Value value = initializer->thunk ? initializer_evaluate(initializer, property->owner)
                                         : property_literal_default(property);
        if (value.type != TYPE_UNDEF && !value_is_thrown(value))
            array_set_name(defaults, property->name, value);
    }
}

Value php_ReflectionClass_getDefaultProperties(Object *self)
{
    Class *cls = reflected(self).cls;
    if (!class_initialize(cls))
        return value_thrown();
    Array *defaults = array_empty();
    add_defaults(&defaults, cls, MOD_STATIC);
    add_defaults(&defaults, cls, 0);
    return value_array(defaults);
}

/* NULL if there is none, or if initializing the class threw. */
static const Property *find_static(Class *cls, String *name)
{
    const Property *property = class_initialize(cls) ? visible_property(cls, name) : NULL;
    return property && property->modifiers & MOD_STATIC ? property : NULL;
}

Value php_ReflectionClass_getStaticProperties(Object *self)
{
    Class *cls = reflected(self).cls;
    if (!class_initialize(cls))
        return value_thrown();
    Array *values = array_empty();
    for (uint32_t i = 0; i < cls->properties.count; i++) {
        const Property *property = find_static(cls, class_property_at(cls, i)->name);
        const Value *cell = property ? static_property_cell(cls, property) : NULL;
        if (cell && cell->type != TYPE_UNDEF)
            array_set_name(&values, property->name, value_copy_deref(*cell));
    }
    return value_array(values);
}

Value php_ReflectionClass_getStaticPropertyValue(Object *self, String *name, Value fallback)
{
    Class *cls = reflected(self).cls;
    const Property *property = find_static(cls, name);
    const Value *cell = property ? static_property_cell(cls, property) : NULL;
    if (exception_pending())
        return value_thrown();
    if (cell && cell->type != TYPE_UNDEF)
        return value_copy_deref(*cell);
    if (fallback.type != TYPE_UNDEF)
        return value_retain(fallback);
    if (property)
        return throw_plain_error("Typed property %s::$%s must not be accessed before initialization",
                                 property->owner->name->data, name->data);
    return throw_reflection("Property %s::$%s does not exist", cls->name->data, name->data);
}

Value php_ReflectionClass_setStaticPropertyValue(Object *self, String *name, Value value)
{
    Class *cls = reflected(self).cls;
    const Property *property = find_static(cls, name);
    if (exception_pending())
        return value_thrown();
    if (!property)
        return throw_reflection("Class %s does not have a property named %s", cls->name->data, name->data);
    value_release(static_property_set(cls, name, accessor_in(property->owner), value));
    return value_null();
}

/* Constants */

Value php_ReflectionClass_hasConstant(Object *self, String *name)
{
    return value_bool(class_find_constant(reflected(self).cls, name));
}

Value php_ReflectionClass_getConstants(Object *self, Value filter)
{
    const Class *cls = reflected(self).cls;
    Array *values = array_empty();
    for (uint32_t i = 0; i < cls->constants.count; i++) {
        const ClassConstant *constant = class_constant_at(cls, i);
        const Value *value = class_constant_value(constant);
        if (!value)
            break;
        if (passes(filter, constant->decl->modifiers))
            array_set_name(&values, constant->name, value_retain(*value));
    }
    return value_array(values);
}

Value php_ReflectionClass_getConstant(Object *self, String *name)
{
    const Class *cls = reflected(self).cls;
    for (uint32_t i = 0; i < cls->constants.count; i++) {
        if (exception_pending() || !class_constant_value(class_constant_at(cls, i)))
            return value_thrown();
    }
    const ClassConstant *constant = class_find_constant(cls, name);
    if (constant)
        return value_retain(*class_constant_value(constant));
    raise_deprecated("ReflectionClass::getConstant() for a non-existent constant is deprecated, "
                     "use ReflectionClass::hasConstant() to check if the constant exists");
    return value_bool(false);
}

Value php_ReflectionClass_getReflectionConstants(Object *self, Value filter)
{
    const Class *cls = reflected(self).cls;
    Array *constants = array_empty();
    for (uint32_t i = 0; i < cls->constants.count; i++) {
        const ClassConstant *constant = class_constant_at(cls, i);
        if (passes(filter, constant->decl->modifiers))
            array_append(&constants, reflect_class_constant(class_ReflectionClassConstant(), constant));
    }
    return value_array(constants);
}

Value php_ReflectionClass_getReflectionConstant(Object *self, String *name)
{
    const ClassConstant *constant = class_find_constant(reflected(self).cls, name);
    return constant ? reflect_class_constant(class_ReflectionClassConstant(), constant) : value_bool(false);
}
