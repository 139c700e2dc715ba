/* Reading a property, and asking whether it is there. */
#include "vm/object/property/internal.h"

static bool is_write(Access access)
{
    return access >= ACCESS_WRITE;
}

Value throw_uninitialized(const Property *property)
{
    return throw_plain_error("Typed property %s::$%s must not be accessed before initialization",
                             PROPERTY_ARGS(property));
}

static Value read_lazily(Object *object, String *name, Accessor accessor, Access access)
{
    Forward forward = forward_begin(object, name, GUARD_GET);
    if (!forward.real)
        return value_thrown();
    Value result = property_read(forward.real, name, accessor, access);
    forward_end(forward);
    return result;
}

static Value read_missing(Object *object, String *name, const Property *property, Accessor accessor,
                          Access access)
{
    if (access_is_lazy(object, property))
        return read_lazily(object, name, accessor, access);
    if (access == ACCESS_QUIET)
        return value_null();
    if (property && property_is_typed(property))
        return throw_uninitialized(property);
    raise_warning("Undefined property: %s::$%s", object_class(object)->name->data, name->data);
    return value_null();
}

static void check_magic_result(const Class *cls, const Property *property, Value *result)
{
    bool is_strict = cls->special[METHOD_GET]->decl->flags & FUNC_STRICT_TYPES;
    if (result->type == TYPE_REF && result->ref->constraints) {
        ref_admit_property(result->ref, property, is_strict);
        return;
    }
    Value value = value_copy_deref(*result);
    if (hint_coerce(&property->type, &value, (HintScope){property->owner}, is_strict)) {
        place_assign(result, value); /* coercing may have bound it to a typed property */
        return;
    }
    value_release(value);
    if (exception_pending())
        return;
    String *type = hint_to_string(&property->type, (HintScope){0});
    throw_type_error("Value of type %s returned from %s::__get() must be compatible with unset property "
                     "%s::$%s of type %s",
                     value_type_name(value_deref(*result)), property->owner->name->data,
                     PROPERTY_ARGS(property), type->data);
    string_release(type);
}

static Value read_by_magic(Object *object, String *name, const Property *property, Access access)
{
    const Class *cls = object_class(object);
    Value result = magic_call(object, name, GUARD_GET, NULL);
    if (value_is_thrown(result))
        return result;
    if (is_write(access) && result.type != TYPE_REF && result.type != TYPE_OBJECT)
        raise_notice("Indirect modification of overloaded property %s::$%s has no effect", cls->name->data,
                     name->data);
    if (property && property_is_typed(property))
        check_magic_result(cls, property, &result);
    return result;
}

static Value read_absent(Object *object, String *name, Target target, Accessor accessor, Access access)
{
    const Property *property = target.route == ROUTE_SLOT ? target.property : NULL;
    if (property && !slot_is_unset(&object->properties[property->slot], PROPERTY_UNSET))
        return read_missing(object, name, property, accessor, access);
    if (access == ACCESS_QUIET && magic_method(object, name, GUARD_ISSET) &&
        !result_is_true(magic_call(object, name, GUARD_ISSET, NULL)))
        return value_null();
    if (magic_method(object, name, GUARD_GET))
        return read_by_magic(object, name, property, access);
    if (target.route != ROUTE_HIDDEN)
        return read_missing(object, name, property, accessor, access);
    const Class *cls = object_class(object);
    if (access == ACCESS_QUIET && (cls->special[METHOD_ISSET] || !cls->special[METHOD_GET]))
        return value_null();
    return throw_inaccessible(cls, name, target.property);
}

void check_hooked_value_is_writable(const Object *object, const Property *property, Value value)
{
    if (value.type != TYPE_REF && value.type != TYPE_OBJECT && !value_is_thrown(value))
        throw_plain_error("Indirect modification of %s::$%s is not allowed", object_class(object)->name->data,
                          property->name->data);
}

static Value read_hooked(Object *object, const Property *property, Accessor accessor, Access access)
{
    const char *cls = object_class(object)->name->data;
    Value result;
    if (property->get_hook)
        result = request_check_stack() ? object_invoke(object, property->get_hook, NULL, 0) : value_thrown();
    else if (property->slot == NO_SLOT)
        return throw_plain_error("Property %s::$%s is write-only", cls, property->name->data);
    else if (object->properties[property->slot].type == TYPE_UNDEF)
        return read_missing(object, property->name, property, accessor, access);
    else
        result = value_copy_deref(object->properties[property->slot]);
    if (is_write(access))
        check_hooked_value_is_writable(object, property, result);
    return result;
}

/* For a write through a property that itself may not change, which is harmless only if it holds an object. */
static bool may_write_through(const Property *property, const Value *slot, Accessor accessor, Access access)
{
    if (!is_write(access) || slot->type == TYPE_OBJECT ||
        (access == ACCESS_UNSET && slot->type == TYPE_UNDEF))
        return true;
    if (property->modifiers & MOD_READONLY) {
        throw_plain_error("Cannot indirectly modify readonly property %s::$%s", PROPERTY_ARGS(property));
        return false;
    }
    return property_check_settable(property, accessor_scope(accessor), "indirectly modify");
}

static Value read_routed(Object *object, String *name, Accessor accessor, Access access)
{
    const Class *cls = object_class(object);
    Target target =
        property_route(object, name, accessor, access == ACCESS_QUIET || cls->special[METHOD_GET]);
    const Property *property = target.property;
    const Value *found = NULL;
    switch (target.route) {
    case ROUTE_SLOT:
        found = &object->properties[property->slot];
        if (!may_write_through(property, found, accessor, access))
            return value_thrown();
        if (found->type == TYPE_UNDEF && access == ACCESS_UNSET &&
            (property->modifiers & MOD_READONLY || !property_is_settable(property, accessor_scope(accessor))))
            return value_null();
        break;
    case ROUTE_DYNAMIC:
        if (cls->flags & CLASS_NATIVE_PROPERTIES && cls->native->get_property) {
            Value answer = cls->native->get_property(object, name, access);
            if (answer.type != TYPE_UNDEF)
                return answer;
        }
        found = find_dynamic(object, name);
        break;
    case ROUTE_HOOKS: return read_hooked(object, property, accessor, access);
    case ROUTE_NO_STORAGE:
        return throw_plain_error("Must not read from virtual property %s::$%s", cls->name->data, name->data);
    case ROUTE_HIDDEN: break;
    }
    return found && found->type != TYPE_UNDEF ? value_copy_deref(*found)
                                              : read_absent(object, name, target, accessor, access);
}

Value property_read(Object *object, String *name, Accessor accessor, Access access)
{
    object_retain(object);
    string_retain(name);
    Value result = read_routed(object, name, accessor, access);
    string_release(name);
    object_release(object);
    return result_unless_thrown(result);
}

/* The variable, if there is one with a value and no rule stands in the way; otherwise NULL. */
ALWAYS_INLINE const Value *find_plainly(const Object *object, String *name, const Property *property,
                                        Accessor accessor)
{
    if (!property)
        return is_plainly_dynamic(object, name) ? find_dynamic(object, name) : NULL;
    if (!is_plainly_visible(property, accessor) || property->slot == NO_SLOT || property->get_hook)
        return NULL;
    return object->properties[property->slot].type != TYPE_UNDEF ? &object->properties[property->slot] : NULL;
}

/* Such as those of the DOM's nodes. */
static bool is_served_natively(const Object *object, const Property *property)
{
    const Class *cls = object_class(object);
    return property->modifiers & MOD_VIRTUAL && property->modifiers & MOD_PUBLIC &&
           property->owner->flags & CLASS_BUILTIN && cls->flags & CLASS_NATIVE_PROPERTIES &&
           cls->native->get_property;
}

static Value read_natively(Object *object, const Property *property, Access access)
{
    object_retain(object);
    Value result = object_class(object)->native->get_property(object, property->name, access);
    object_release(object);
    return result_unless_thrown(result);
}

Value property_get(Object *object, String *name, Accessor accessor, Access access)
{
    const Property *property = find_declared(object_class(object), name);
    const Value *found = find_plainly(object, name, property, accessor);
    if (found)
        return value_copy_deref(*found);
    if (!property && access == ACCESS_READ && is_plainly_dynamic(object, name) &&
        magic_method(object, name, GUARD_GET))
        return value_unbox(magic_call(object, name, GUARD_GET, NULL));
    if (property && property->get_hook && !accessor.own_hook && is_plainly_visible(property, accessor))
        return value_unbox(read_hooked(object, property, accessor, access));
    Value served = property && is_served_natively(object, property) ? read_natively(object, property, access)
                                                                    : value_undef();
    return value_unbox(served.type != TYPE_UNDEF ? served : property_read(object, name, accessor, access));
}

static bool passes(Value value, PresenceTest test)
{
    if (test == PRESENCE_NOT_EMPTY)
        return value_to_bool(value);
    return test == PRESENCE_EXISTS || value_deref(value).type != TYPE_NULL;
}

static bool has_lazily(Object *object, String *name, Accessor accessor, PresenceTest test)
{
    Forward forward = forward_begin(object, name, GUARD_ISSET);
    if (!forward.real)
        return false;
    bool answer = property_has(forward.real, name, accessor, test);
    forward_end(forward);
    return answer;
}

static bool has_by_magic(Object *object, String *name, PresenceTest test)
{
    if (!result_is_true(magic_call(object, name, GUARD_ISSET, NULL)))
        return false;
    if (test != PRESENCE_NOT_EMPTY)
        return true;
    if (!magic_method(object, name, GUARD_GET))
        return false;
    guard_enter(object, name, GUARD_ISSET);
    bool answer = result_is_true(magic_call(object, name, GUARD_GET, NULL));
    guard_leave(object, name, GUARD_ISSET);
    return answer;
}

static bool has_absent(Object *object, String *name, Target target, Accessor accessor, PresenceTest test)
{
    const Property *property = target.route == ROUTE_SLOT ? target.property : NULL;
    bool may_use_magic = !property || slot_is_unset(&object->properties[property->slot], PROPERTY_UNSET);
    if (may_use_magic && test != PRESENCE_EXISTS && magic_method(object, name, GUARD_ISSET))
        return has_by_magic(object, name, test);
    return access_is_lazy(object, property) && has_lazily(object, name, accessor, test);
}

static bool has_hooked(Object *object, String *name, Accessor accessor, PresenceTest test)
{
    if (test == PRESENCE_EXISTS)
        return true;
    Value value = property_read(object, name, accessor, ACCESS_QUIET);
    bool answer = !value_is_thrown(value) && passes(value, test);
    value_release(value);
    return answer;
}

static NOINLINE bool has_routed(Object *object, String *name, Accessor accessor, PresenceTest test)
{
    const Class *cls = object_class(object);
    Target target = property_route(object, name, accessor, true);
    const Value *found = NULL;
    bool answer;
    if (target.route == ROUTE_HOOKS || target.route == ROUTE_NO_STORAGE)
        return has_hooked(object, name, accessor, test);
    if (target.route == ROUTE_SLOT) {
        found = &object->properties[target.property->slot];
    } else if (target.route == ROUTE_DYNAMIC) {
        if (cls->flags & CLASS_NATIVE_PROPERTIES && cls->native->has_property &&
            cls->native->has_property(object, name, test, &answer))
            return answer;
        found = find_dynamic(object, name);
    }
    if (found && found->type != TYPE_UNDEF)
        return passes(*found, test);
    object_retain(object);
    string_retain(name);
    answer = has_absent(object, name, target, accessor, test);
    string_release(name);
    object_release(object);
    return answer && !exception_pending();
}

bool property_has(Object *object, String *name, Accessor accessor, PresenceTest test)
{
    const Class *cls = object_class(object);
    const Property *property = find_declared(cls, name);
    const Value *found = find_plainly(object, name, property, accessor);
    if (found)
        return passes(*found, test);
    bool is_absent = !property && is_plainly_dynamic(object, name) && !cls->special[METHOD_ISSET];
    return !is_absent && has_routed(object, name, accessor, test);
}
