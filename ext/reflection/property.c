/* ReflectionProperty. */
#include "vm/object/property.h"

#include "ext/reflection/reflector.h"
#include "vm/object/enum.h"
#include "vm/object/lazy.h"

static Reflected property_state(Class *cls, const Property *property, String *name)
{
    return (Reflected){.cls = cls, .property = property, .held = value_string(name)};
}

static Class *declaring_class(Reflected state)
{
    return state.property ? state.property->owner : state.cls;
}

Value reflect_property(Class *cls, const Property *property, String *name)
{
    Reflected state = property_state(cls, property, name);
    return reflector_new(class_ReflectionProperty(), state, name, declaring_class(state)->name);
}

static bool has_dynamic(Value object, String *name)
{
    if (object.type != TYPE_OBJECT)
        return false;
    Array *properties = object_plain_properties(object.object);
    bool is_there = array_find_string(properties, name) != NULL;
    array_release(properties);
    return is_there;
}

Value php_ReflectionProperty___construct(Object *self, Value object_or_class, String *name)
{
    Class *cls = class_of_object_or_name(object_or_class, 0);
    if (!cls)
        return value_thrown();
    Reflected state = property_state(cls, visible_property(cls, name), name);
    if (!state.property && (class_find_property(cls, name) || !has_dynamic(object_or_class, name)))
        return throw_reflection("Property %s::$%s does not exist", cls->name->data, name->data);
    reflector_set(self, state, name, declaring_class(state)->name);
    return value_null();
}

Value php_ReflectionProperty___toString(Object *self)
{
    Reflected state = reflected(self);
    StringBuilder text = {0};
    describe_property(&text, state.property, state.held.string, 0);
    return value_string(builder_finish(&text));
}

/* A dynamic property counts as public, and otherwise blank. */
static const Property *property_of(Object *self)
{
    static const PropertyDecl blank;
    static const Property dynamic = {.modifiers = MOD_PUBLIC, .decl = &blank};
    const Property *property = reflected(self).property;
    return property ? property : &dynamic;
}

static Value has_modifier(Object *self, Modifiers modifier)
{
    return value_bool(property_of(self)->modifiers & modifier);
}

Value php_ReflectionProperty_getName(Object *self)
{
    return value_retain(reflected(self).held);
}

Value php_ReflectionProperty_getMangledName(Object *self)
{
    return reflected(self).property ? value_string(property_of(self)->mangled_name)
                                    : value_retain(reflected(self).held);
}

Value php_ReflectionProperty_getModifiers(Object *self)
{
    return value_int(property_of(self)->modifiers);
}

Value php_ReflectionProperty_isPublic(Object *self)
{
    return has_modifier(self, MOD_PUBLIC);
}

Value php_ReflectionProperty_isPrivate(Object *self)
{
    return has_modifier(self, MOD_PRIVATE);
}

Value php_ReflectionProperty_isProtected(Object *self)
{
    return has_modifier(self, MOD_PROTECTED);
}

Value php_ReflectionProperty_isPrivateSet(Object *self)
{
    return has_modifier(self, MOD_PRIVATE_SET);
}

Value php_ReflectionProperty_isProtectedSet(Object *self)
{
    return has_modifier(self, MOD_PROTECTED_SET);
}

Value php_ReflectionProperty_isStatic(Object *self)
{
    return has_modifier(self, MOD_STATIC);
}

Value php_ReflectionProperty_isReadOnly(Object *self)
{
    return has_modifier(self, MOD_READONLY);
}

Value php_ReflectionProperty_isAbstract(Object *self)
{
    return has_modifier(self, MOD_ABSTRACT);
}

Value php_ReflectionProperty_isVirtual(Object *self)
{
    return has_modifier(self, MOD_VIRTUAL);
}

Value php_ReflectionProperty_isFinal(Object *self)
{
    return has_modifier(self, MOD_FINAL);
}

Value php_ReflectionProperty_isDefault(Object *self)
{
    return value_bool(reflected(self).property);
}

Value php_ReflectionProperty_isDynamic(Object *self)
{
    return value_bool(!reflected(self).property);
}

Value php_ReflectionProperty_isPromoted(Object *self)
{
    return value_bool(property_of(self)->decl->is_promoted);
}

Value php_ReflectionProperty_getDeclaringClass(Object *self)
{
    return reflect_class(declaring_class(reflected(self)));
}

Value php_ReflectionProperty_getDocComment(Object *self)
{
    return string_or_false(property_of(self)->decl->doc_comment);
}

Value php_ReflectionProperty_hasType(Object *self)
{
    return value_bool(hint_is_declared(&property_of(self)->type));
}

Value php_ReflectionProperty_getType(Object *self)
{
    return reflect_type(&property_of(self)->type);
}

Value php_ReflectionProperty_getSettableType(Object *self)
{
    const Property *property = property_of(self);
    if (property->set_hook)
        return reflect_type(&property->set_hook->decl->params[0].type);
    return reflect_type(property->modifiers & MOD_VIRTUAL && property->get_hook ? &(TypeHint){HINT_NEVER}
                                                                                : &property->type);
}

Value php_ReflectionProperty_getAttributes(Object *self, String *name, int64_t flags)
{
    const Property *property = property_of(self);
    return reflect_attributes((AttributeSite){property->decl->attributes, TARGET_PROPERTY, property->owner},
                              name, flags);
}

Initializer property_default(const Property *property)
{
    if (!property || property->modifiers & MOD_VIRTUAL)
        return (Initializer){0};
    return property->decl->default_value.thunk ? property->decl->default_value
                                               : (Initializer){property_literal_default(property)};
}

Value php_ReflectionProperty_hasDefaultValue(Object *self)
{
    Initializer initializer = property_default(reflected(self).property);
    return value_bool(initializer_is_present(&initializer));
}

Value php_ReflectionProperty_getDefaultValue(Object *self)
{
    const Property *property = reflected(self).property;
    Initializer initializer = property_default(property);
    if (initializer_is_present(&initializer))
        return initializer_evaluate(&initializer, property->owner);
    if (!exception_pending())
        raise_deprecated(
            "ReflectionProperty::getDefaultValue() for a property without a default value is deprecated, "
            "use ReflectionProperty::hasDefaultValue() to check if the default value exists");
    return value_null();
}

/* Hooks */

static Func *hook_of(Object *self, const Object *type)
{
    return string_is(enum_case_name(type), "Get") ? property_of(self)->get_hook : property_of(self)->set_hook;
}

static Value reflect_hook(Func *hook)
{
    return hook ? reflect_plain_method(hook->scope, hook) : value_null();
}

Value php_ReflectionProperty_hasHooks(Object *self)
{
    return value_bool(property_of(self)->get_hook || property_of(self)->set_hook);
}

Value php_ReflectionProperty_getHooks(Object *self)
{
    const Property *property = property_of(self);
    Array *hooks = array_empty();
    if (property->get_hook)
        array_set_field(&hooks, "get", reflect_hook(property->get_hook));
    if (property->set_hook)
        array_set_field(&hooks, "set", reflect_hook(property->set_hook));
    return value_array(hooks);
}

Value php_ReflectionProperty_hasHook(Object *self, Object *type)
{
    return value_bool(hook_of(self, type));
}

Value php_ReflectionProperty_getHook(Object *self, Object *type)
{
    return reflect_hook(hook_of(self, type));
}

/* Values */

static bool is_static(Reflected state)
{
    return state.property && state.property->modifiers & MOD_STATIC;
}

/* Whether the first argument is an object that has the property; otherwise it throws. */
static bool check_instance(Reflected state, const Object *object)
{
    if (exception_pending())
        return false;
    if (!object)
        throw_argument_type_error(1, "must be provided for instance properties");
    else if (!object_is_a(object, declaring_class(state)))
        throw_reflection("Given object is not an instance of the class this property was declared in");
    return !exception_pending();
}

/* These three keep the name alive, since PHP code could construct the reflector anew meanwhile. */
static Value get_as(Reflected state, Object *object, Accessor accessor)
{
    Value result = property_get(object, string_retain(state.held.string), accessor, ACCESS_READ);
    value_release(state.held);
    return result;
}

static Value set_as(Reflected state, Object *object, Accessor accessor, Value value)
{
    value_release(property_set(object, string_retain(state.held.string), accessor, value));
    value_release(state.held);
    return value_null();
}

static bool exists_as(Reflected state, Object *object, Accessor accessor)
{
    bool exists = property_has(object, string_retain(state.held.string), accessor, PRESENCE_EXISTS);
    value_release(state.held);
    return exists;
}

static Accessor plain_accessor(Reflected state)
{
    return accessor_in(declaring_class(state));
}

/* What the name means in an object, whose class may have declared it anew. */
static const Property *effective_property(Reflected state, const Object *object)
{
    if (state.property && state.property->modifiers & MOD_PRIVATE)
        return state.property;
    return class_find_property(object_class(object), state.held.string);
}

/* False, after a throw, for a static property. */
static bool find_raw_accessor(Reflected state, const Object *object, const char *method, Accessor *accessor)
{
    const Property *property = effective_property(state, object);
    if (property && property->modifiers & MOD_STATIC && !exception_pending())
        throw_reflection("May not use %s on static properties", method);
    *accessor = property
                    ? (Accessor){low_pointer(property->owner), .on_this = true, .own_hook = property->name}
                    : plain_accessor(state);
    return !exception_pending();
}

Value php_ReflectionProperty_getValue(Object *self, Object *object)
{
    Reflected state = reflected(self);
    if (is_static(state))
        return static_property_get(state.cls, state.property->name, plain_accessor(state), ACCESS_READ);
    return check_instance(state, object) ? get_as(state, object, plain_accessor(state)) : value_thrown();
}

static Value set_static(Reflected state, Value first, Value second)
{
    if (second.type == TYPE_UNDEF)
        raise_deprecated("Calling ReflectionProperty::setValue() with a single argument is deprecated");
    else if (first.type != TYPE_NULL && first.type != TYPE_OBJECT)
        raise_deprecated("Calling ReflectionProperty::setValue() with a 1st argument which is not null or an "
                         "object is deprecated");
    if (!exception_pending())
        value_release(static_property_set(state.cls, state.property->name, plain_accessor(state),
                                          second.type == TYPE_UNDEF ? first : second));
    return value_null();
}

Value php_ReflectionProperty_setValue(Object *self, Value object, Value value)
{
    Reflected state = reflected(self);
    if (exception_pending())
        return value_thrown();
    if (is_static(state))
        return set_static(state, object, value);
    if (value.type == TYPE_UNDEF)
        return throw_argument_count_error(
            "ReflectionProperty::setValue() expects exactly 2 arguments, 1 given");
    if (object.type != TYPE_OBJECT)
        return throw_argument_type_error(1, "must be of type object, %s given", value_name(object));
    return set_as(state, object.object, plain_accessor(state), value);
}

Value php_ReflectionProperty_isInitialized(Object *self, Object *object)
{
    Reflected state = reflected(self);
    if (!is_static(state))
        return value_bool(check_instance(state, object) && exists_as(state, object, plain_accessor(state)));
    const Value *cell = static_property_cell(state.cls, state.property);
    return value_bool(cell && cell->type != TYPE_UNDEF);
}

Value php_ReflectionProperty_getRawValue(Object *self, Object *object)
{
    Reflected state = reflected(self);
    Accessor raw;
    return check_instance(state, object) && find_raw_accessor(state, object, "getRawValue", &raw)
               ? get_as(state, object, raw)
               : value_thrown();
}

Value php_ReflectionProperty_setRawValue(Object *self, Object *object, Value value)
{
    Reflected state = reflected(self);
    Accessor raw;
    return find_raw_accessor(state, object, "setRawValue", &raw) ? set_as(state, object, raw, value)
                                                                 : value_thrown();
}

/* Lazy objects */

static bool check_lazy_argument(Reflected state, const Object *object)
{
    if (!exception_pending() && !object_is_a(object, state.cls))
        throw_argument_type_error(1, "must be of type %s, %s given", state.cls->name->data,
                                  object_class(object)->name->data);
    return !exception_pending();
}

/* The declaration that has the slot in this object. NULL if it threw. */
static const Property *lazy_property(Object *self, const Object *object, const char *method)
{
    Reflected state = reflected(self);
    if (!check_lazy_argument(state, object))
        return NULL;
    const Class *cls = object_class(object);
    const Property *property = effective_property(state, object);
    const char *fault = !property                           ? "dynamic"
                        : property->modifiers & MOD_STATIC  ? "static"
                        : property->modifiers & MOD_VIRTUAL ? "virtual"
                                                            : NULL;
    if (fault)
        throw_reflection("Can not use %s on %s property %s::$%s", method, fault,
                         (property ? property->owner : state.cls)->name->data, state.held.string->data);
    else if (cls->native)
        throw_reflection("Can not use %s on internal class %s", method, cls->name->data);
    return exception_pending() ? NULL : property;
}

Value php_ReflectionProperty_setRawValueWithoutLazyInitialization(Object *self, Object *object, Value value)
{
    const Property *property = lazy_property(self, object, "setRawValueWithoutLazyInitialization");
    if (property)
        lazy_set_raw_value(object, property, value);
    return value_null();
}

Value php_ReflectionProperty_skipLazyInitialization(Object *self, Object *object)
{
    const Property *property = lazy_property(self, object, "skipLazyInitialization");
    if (property)
        lazy_skip_property(object, property);
    return value_null();
}

Value php_ReflectionProperty_isLazy(Object *self, Object *object)
{
    Reflected state = reflected(self);
    if (!check_lazy_argument(state, object) || !state.property || state.property->slot == NO_SLOT)
        return value_bool(false);
    while (lazy_proxy_instance(object))
        object = lazy_proxy_instance(object);
    const Value *slot = &object->properties[state.property->slot];
    return value_bool(state.property->slot < object_class(object)->slot_count && slot->type == TYPE_UNDEF &&
                      slot->integer == PROPERTY_LAZY);
}
