/* Assigning and unsetting a property. */
#include "vm/object/property/internal.h"

Value throw_readonly_change(const Class *cls, const char *name)
{
    return throw_plain_error("Cannot modify readonly property %s::$%s", cls->name->data, name);
}

Value throw_readonly_reference(const Property *property)
{
    return throw_plain_error("Cannot acquire reference to readonly property %s::$%s",
                             PROPERTY_ARGS(property));
}

void property_store(Object *object, uint32_t slot, Value value)
{
    Value old = object_take_slot(object, slot, PROPERTY_UNSET);
    value_store(&object->properties[slot], value);
    value_release(old);
}

inline Value variable_store(Value *variable, Value value, bool is_strict)
{
    if (UNLIKELY(variable->type == TYPE_REF))
        return ref_assign_result(variable->ref, value, is_strict);
    place_replace(variable, value_retain(value));
    return value;
}

Value property_assign(const Property *property, Value *variable, Value value, bool is_strict)
{
    value_retain(value);
    if (!property_coerce(property, &value, is_strict)) {
        value_release(value);
        return value_thrown();
    }
    return variable_store(variable, value, is_strict);
}

static bool is_locked(const Object *object, const Property *property)
{
    return property->modifiers & MOD_READONLY && (!(object->header.flags & OBJECT_CLONING) ||
                                                  guard_is_held(object, property->name, GUARD_REINITIALIZED));
}

/* Other than the access in progress, which holds two counts: one here, and one for its operand. */
static bool has_other_owner(const Object *object)
{
    return object->header.count > 2;
}

static Value write_slot(Object *object, const Property *property, Accessor accessor, Value value)
{
    bool had_other_owner = has_other_owner(object);
    value_retain(value);
    if (!property_coerce(property, &value, accessor.is_strict)) {
        value_release(value);
        return value_thrown();
    }
    if (UNLIKELY(had_other_owner && !has_other_owner(object))) {
        value_release(value);
        return throw_plain_error("Object was released while assigning to property %s::$%s",
                                 PROPERTY_ARGS(property));
    }
    if (UNLIKELY(object->header.flags & OBJECT_CLONING) && property->modifiers & MOD_READONLY)
        guard_enter(object, property->name, GUARD_REINITIALIZED);
    return variable_store(&object->properties[property->slot], value, accessor.is_strict);
}

static Value write_lazily(Object *object, String *name, Accessor accessor, Value value)
{
    value_retain(value);
    Forward forward = forward_begin(object, name, GUARD_SET);
    Value result = value_thrown();
    if (forward.real) {
        bool lends_unlock = object->header.flags & ~forward.real->header.flags & OBJECT_CLONING;
        if (lends_unlock)
            readonly_unlock(forward.real);
        result = property_set(forward.real, name, accessor, value);
        if (lends_unlock)
            readonly_lock(forward.real);
        forward_end(forward);
    }
    value_release(value);
    return result;
}

static Value write_by_magic(Object *object, String *name, Value value)
{
    value_retain(value);
    value_release(magic_call(object, name, GUARD_SET, &value));
    return value;
}

static Value write_declared(Object *object, const Property *property, Accessor accessor, Value value)
{
    const Value *slot = &object->properties[property->slot];
    if (slot_is_unset(slot, PROPERTY_UNSET) && magic_method(object, property->name, GUARD_SET))
        return write_by_magic(object, property->name, value);
    if (slot->type != TYPE_UNDEF && is_locked(object, property))
        return throw_readonly_change(property->owner, property->name->data);
    if (!property_check_settable(property, accessor_scope(accessor), "modify"))
        return value_thrown();
    if (access_is_lazy(object, property))
        return write_lazily(object, property->name, accessor, value);
    return write_slot(object, property, accessor, value);
}

static Value write_hooked(Object *object, const Property *property, Accessor accessor, Value value)
{
    if (!property->set_hook && property->slot == NO_SLOT)
        return throw_plain_error("Property %s::$%s is read-only", object_class(object)->name->data,
                                 property->name->data);
    if (!property->set_hook)
        return write_declared(object, property, accessor, value);
    if (!property_check_settable(property, accessor_scope(accessor), "modify") || !request_check_stack())
        return value_thrown();
    Value argument = value_retain(value_retain(value));
    value_release(object_invoke(object, property->set_hook, &argument, 1));
    return value;
}

bool property_may_create(Object *object, String *name)
{
    const Class *cls = object_class(object);
    if (LIKELY(cls->flags & CLASS_ALLOWS_DYNAMIC_PROPERTIES))
        return true;
    if (!(cls->flags & CLASS_NO_DYNAMIC_PROPERTIES)) {
        bool had_other_owner = has_other_owner(object);
        raise_deprecated("Creation of dynamic property %s::$%s is deprecated", cls->name->data, name->data);
        if (has_other_owner(object) || !had_other_owner)
            return true;
    }
    if (!exception_pending())
        throw_plain_error("Cannot create dynamic property %s::$%s", cls->name->data, name->data);
    return false;
}

Value *dynamic_variable(Object *object, String *name)
{
    bool has_table = object->header.flags & OBJECT_HAS_DYNAMIC_PROPERTIES;
    Array **table = has_table ? &request->objects.dynamic[object->id] : object_dynamic_table(object);
    ArrayKey key = key_of_string(name);
    return key.string && string_is_interned(name) ? array_slot_literal(table, name) : array_slot(table, key);
}

static Value write_dynamic(Object *object, String *name, Accessor accessor, Value value)
{
    const Class *cls = object_class(object);
    if (cls->flags & CLASS_NATIVE_PROPERTIES && cls->native->set_property &&
        cls->native->set_property(object, name, value))
        return value_retain(value);
    if (find_dynamic(object, name)) {
        value_retain(value);
        return variable_store(dynamic_variable(object, name), value, accessor.is_strict);
    }
    if (magic_method(object, name, GUARD_SET))
        return write_by_magic(object, name, value);
    if (access_is_lazy(object, NULL))
        return write_lazily(object, name, accessor, value);
    value_retain(value);
    return property_may_create(object, name)
               ? variable_store(dynamic_variable(object, name), value, accessor.is_strict)
               : value;
}

static Value write_routed(Object *object, String *name, Accessor accessor, Value value)
{
    const Class *cls = object_class(object);
    Target target = property_route(object, name, accessor, cls->special[METHOD_SET]);
    switch (target.route) {
    case ROUTE_SLOT: return write_declared(object, target.property, accessor, value);
    case ROUTE_HOOKS: return write_hooked(object, target.property, accessor, value);
    case ROUTE_DYNAMIC: return write_dynamic(object, name, accessor, value);
    case ROUTE_NO_STORAGE:
        return throw_plain_error("Must not write to virtual property %s::$%s", cls->name->data, name->data);
    case ROUTE_HIDDEN: break;
    }
    if (magic_method(object, name, GUARD_SET))
        return write_by_magic(object, name, value);
    return throw_inaccessible(cls, name, target.property);
}

Value property_set(Object *object, String *name, Accessor accessor, Value value)
{
    const Class *cls = object_class(object);
    const Property *property = find_declared(cls, name);
    if (!property && is_plainly_dynamic(object, name) && cls->flags & CLASS_ALLOWS_DYNAMIC_PROPERTIES &&
        !cls->special[METHOD_SET]) {
        value_retain(value);
        return result_unless_thrown(
            variable_store(dynamic_variable(object, name), value, accessor.is_strict));
    }
    object_retain(object);
    string_retain(name);
    Value result;
    if (!property && name->data[0])
        result = write_dynamic(object, name, accessor, value);
    else if (property && property->set_hook && !accessor.own_hook && is_plainly_visible(property, accessor))
        result = write_hooked(object, property, accessor, value);
    else
        result = write_routed(object, name, accessor, value);
    string_release(name);
    object_release(object);
    return result_unless_thrown(result);
}

Value *property_find_dynamic(const Object *object, String *name)
{
    bool is_plain = !find_declared(object_class(object), name) && is_plainly_dynamic(object, name);
    return is_plain ? find_dynamic(object, name) : NULL;
}

bool property_update(Object *object, Span name, Value value)
{
    String *key = string_new(name);
    value_release(property_set(object, key, accessor_in(object_class(object)), value));
    string_release(key);
    value_release(value);
    return !exception_pending();
}

static void unset_lazily(Object *object, String *name, Accessor accessor)
{
    Forward forward = forward_begin(object, name, GUARD_UNSET);
    if (!forward.real)
        return;
    property_unset(forward.real, name, accessor);
    forward_end(forward);
}

static void unset_declared(Object *object, const Property *property, Accessor accessor)
{
    const Value *slot = &object->properties[property->slot];
    if (slot_is_unset(slot, PROPERTY_UNSET) && magic_method(object, property->name, GUARD_UNSET)) {
        value_release(magic_call(object, property->name, GUARD_UNSET, NULL));
    } else if (slot->type != TYPE_UNDEF && is_locked(object, property)) {
        throw_plain_error("Cannot unset readonly property %s::$%s", PROPERTY_ARGS(property));
    } else if (property_check_settable(property, accessor_scope(accessor), "unset")) {
        if (access_is_lazy(object, property))
            unset_lazily(object, property->name, accessor);
        else
            value_release(object_take_slot(object, property->slot, PROPERTY_UNSET));
    }
}

static void unset_routed(Object *object, String *name, Accessor accessor)
{
    const Class *cls = object_class(object);
    Target target = property_route(object, name, accessor, cls->special[METHOD_UNSET]);
    bool is_dynamic = target.route == ROUTE_DYNAMIC;
    if (is_dynamic && cls->flags & CLASS_NATIVE_PROPERTIES && cls->native->unset_property &&
        cls->native->unset_property(object, name))
        return;
    if (target.property && target.route != ROUTE_HIDDEN && property_has_hooks(target.property))
        throw_plain_error("Cannot unset hooked property %s::$%s", cls->name->data, name->data);
    else if (target.route == ROUTE_SLOT)
        unset_declared(object, target.property, accessor);
    else if (is_dynamic && find_dynamic(object, name))
        array_remove(object_dynamic_table(object), key_of_string(name));
    else if (magic_method(object, name, GUARD_UNSET))
        value_release(magic_call(object, name, GUARD_UNSET, NULL));
    else if (!is_dynamic)
        throw_inaccessible(cls, name, target.property);
    else if (access_is_lazy(object, NULL))
        unset_lazily(object, name, accessor);
}

bool property_unset(Object *object, String *name, Accessor accessor)
{
    object_retain(object);
    string_retain(name);
    unset_routed(object, name, accessor);
    string_release(name);
    object_release(object);
    return !exception_pending();
}
