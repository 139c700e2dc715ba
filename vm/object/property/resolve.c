/* Which property a name means, from a scope. */
#include "vm/object/property/internal.h"

#include "vm/object/lazy.h"

inline bool property_is_visible(const Property *property, const Class *scope)
{
    if (property->modifiers & MOD_PUBLIC || property->owner == scope)
        return true;
    return property->modifiers & MOD_PROTECTED && class_shares_protected(property->prototype->owner, scope);
}

inline bool property_is_settable(const Property *property, const Class *scope)
{
    if (!(property->modifiers & (MOD_PROTECTED_SET | MOD_PRIVATE_SET)) || property->owner == scope)
        return true;
    return property->modifiers & MOD_PROTECTED_SET &&
           class_shares_protected(property->prototype->owner, scope);
}

bool property_check_settable(const Property *property, const Class *scope, const char *verb)
{
    if (LIKELY(property_is_settable(property, scope)))
        return true;
    const char *visibility = property->modifiers & MOD_PRIVATE_SET ? "private(set)"
                             : property->modifiers & MOD_READONLY  ? "protected(set) readonly"
                                                                   : "protected(set)";
    throw_plain_error("Cannot %s %s property %s::$%s from %s%s", verb, visibility, PROPERTY_ARGS(property),
                      SCOPE_ARGS(scope));
    return false;
}

/* The scope's own private property, which wins over one that a subclass declares under its name. */
static const Property *shadowed_private(const Class *cls, const Property *shadow, const Class *scope)
{
    if (!scope || shadow->owner == scope || !class_extends(cls, scope))
        return NULL;
    const Property *own = class_find_property(scope, shadow->name);
    if (!own || own->owner != scope || !(own->modifiers & MOD_PRIVATE))
        return NULL;
    return own->modifiers & ~shadow->modifiers & MOD_STATIC ? NULL : own;
}

inline PropertyLookup property_resolve(const Class *cls, String *name, const Class *scope)
{
    const Property *property = find_declared(cls, name);
    if (!property)
        return (PropertyLookup){NULL,
                                name->length && !name->data[0] ? PROPERTY_INACCESSIBLE : PROPERTY_DYNAMIC};
    const Property *shadowed =
        UNLIKELY(property->shadows_private) ? shadowed_private(cls, property, scope) : NULL;
    if (shadowed)
        property = shadowed;
    if (property_is_visible(property, scope))
        return (PropertyLookup){property,
                                property->modifiers & MOD_STATIC ? PROPERTY_IS_STATIC : PROPERTY_DECLARED};
    if (property->modifiers & MOD_PRIVATE && property->owner != cls)
        return (PropertyLookup){NULL, PROPERTY_DYNAMIC};
    return (PropertyLookup){property, PROPERTY_INACCESSIBLE};
}

/* Whether the code is a hook of this very property, and not of a private namesake. */
static bool is_in_own_hook(const Property *property, Accessor accessor)
{
    if (accessor.own_hook != property->name)
        return false;
    const Property *hooked = class_find_property(accessor_scope(accessor), property->name);
    return hooked && hooked->prototype == property->prototype;
}

static const Property *with_slot(const Class *cls, String *name, Accessor accessor)
{
    PropertyLookup found = property_resolve(cls, name, accessor_scope(accessor));
    return found.status == PROPERTY_DECLARED && found.property->slot != NO_SLOT ? found.property : NULL;
}

const Property *property_for_read(const Class *cls, String *name, Accessor accessor)
{
    const Property *property = with_slot(cls, name, accessor);
    if (!property || !property->get_hook)
        return property;
    return accessor.on_this && is_in_own_hook(property, accessor) ? property : NULL;
}

const Property *property_for_write(const Class *cls, String *name, Accessor accessor)
{
    const Property *property = with_slot(cls, name, accessor);
    if (!property || !property_is_settable(property, accessor_scope(accessor)))
        return NULL;
    return !property_has_hooks(property) || (accessor.on_this && is_in_own_hook(property, accessor))
               ? property
               : NULL;
}

static bool is_this(const Object *object)
{
    const Object *self = caller_scope().self;
    while (self && self != object && self->header.flags & OBJECT_LAZY)
        self = lazy_proxy_instance(self);
    return self == object;
}

static bool is_left_to_native(Object *object, PropertyLookup found)
{
    const NativeClass *native = object_class(object)->native;
    bool is_absent =
        found.status == PROPERTY_INACCESSIBLE ||
        (found.status == PROPERTY_DECLARED && found.property->slot != NO_SLOT &&
         !property_has_hooks(found.property) && object->properties[found.property->slot].type == TYPE_UNDEF);
    return is_absent && native->serves_absent_properties && native->serves_absent_properties(object);
}

Target property_route(Object *object, String *name, Accessor accessor, bool is_quiet)
{
    const Class *cls = object_class(object);
    PropertyLookup found = property_resolve(cls, name, accessor_scope(accessor));
    const Property *property = found.property;
    if (UNLIKELY(cls->flags & CLASS_NATIVE_PROPERTIES) && is_left_to_native(object, found))
        return (Target){NULL, ROUTE_DYNAMIC};
    if (found.status == PROPERTY_INACCESSIBLE)
        return (Target){property, ROUTE_HIDDEN};
    if (found.status == PROPERTY_IS_STATIC && !is_quiet)
        raise_notice("Accessing static property %s::$%s as non static", cls->name->data, name->data);
    if (found.status != PROPERTY_DECLARED)
        return (Target){NULL, ROUTE_DYNAMIC};
    if (UNLIKELY(property_has_hooks(property))) {
        if (!is_in_own_hook(property, accessor) || !(accessor.on_this || is_this(object)))
            return (Target){property, ROUTE_HOOKS};
        return (Target){property, property->slot == NO_SLOT ? ROUTE_NO_STORAGE : ROUTE_SLOT};
    }
    /* A native class answers for its virtual properties as for undeclared ones. */
    if (UNLIKELY(property->slot == NO_SLOT))
        return (Target){NULL, ROUTE_DYNAMIC};
    if (UNLIKELY(slot_is_unset(&object->properties[property->slot], PROPERTY_DEFERRED)))
        object_fill_deferred(object);
    return (Target){property, ROUTE_SLOT};
}

Value throw_inaccessible(const Class *cls, String *name, const Property *property)
{
    if (!property)
        return throw_plain_error("Cannot access property starting with \"\\0\"");
    return throw_plain_error("Cannot access %s property %s::$%s", visibility_name(property->modifiers),
                             cls->name->data, name->data);
}
