/* `clone`, with or without properties to change. */
#include "vm/object/closure.h"
#include "vm/object/lazy.h"
#include "vm/object/property/internal.h"

static bool is_cloneable(const Class *cls)
{
    const NativeClass *native = cls->native;
    return !(cls->flags & CLASS_ENUM) &&
           (!native || native->clone || (!native->size && !native->is_uncloneable));
}

Object *object_copy(Object *original)
{
    Class *cls = object_class(original);
    if (cls->flags & CLASS_CLOSURE)
        return closure_copy(closure_of(original));
    object_fill_deferred(original);
    Object *copy = object_allocate(cls);
    for (uint32_t i = 0; i < cls->slot_count; i++) {
        Value value = value_copy_element(original->properties[i]);
        value_store(&copy->properties[i], value);
        if (UNLIKELY(value.type == TYPE_REF) && property_is_typed(cls->slots[i]))
            ref_add_constraint(value.ref, cls->slots[i]);
    }
    Array *dynamic = object_dynamic_properties(original);
    if (dynamic)
        *object_dynamic_table(copy) = array_retain(dynamic);
    if (cls->native && cls->native->init)
        cls->native->init(copy);
    if (cls->native && cls->native->clone)
        cls->native->clone(copy, original);
    return copy;
}

static void assign_all(Object *copy, Class *scope, Array *with)
{
    array_each(entry, with) {
        if (entry.slot->type == TYPE_REF && entry.slot->ref->header.count > 1) {
            throw_plain_error("Cannot assign by reference when cloning with updated properties");
            return;
        }
        String *name = value_to_string(key_value(entry_key(entry)));
        value_release(property_set(copy, name, accessor_in(scope), entry_value(entry)));
        string_release(name);
        if (exception_pending())
            return;
    }
}

static Object *clone_with_hook(Object *original)
{
    if (UNLIKELY(original->header.flags & OBJECT_LAZY)) {
        if (!lazy_initialize(original))
            return NULL;
        if (lazy_is_proxy(original)) {
            Object *proxy = lazy_new_proxy(object_class(original));
            Object *instance = object_retain(lazy_proxy_instance(original));
            Object *copy = clone_with_hook(instance);
            lazy_attach_instance(proxy, copy ? copy : object_retain(instance));
            object_release(instance);
            return proxy;
        }
    }
    Object *copy = object_copy(original);
    Func *hook = object_class(copy)->special[METHOD_CLONE];
    if (hook && !exception_pending() && request_check_stack()) {
        readonly_unlock(copy);
        value_release(atomic_load(&hook->entry)(hook, context_of_object(copy), NULL, 0));
        readonly_lock(copy);
    }
    return copy;
}

Object *object_clone(Object *object, Class *scope, Array *with)
{
    const Class *cls = object_class(object);
    const Func *hook = cls->special[METHOD_CLONE];
    if (UNLIKELY(!is_cloneable(cls))) {
        throw_plain_error("Trying to clone an uncloneable object of class %s", cls->name->data);
        return NULL;
    }
    if (hook && !method_is_visible(hook, scope)) {
        throw_plain_error("Call to %s method %s::__clone() from %s%s", visibility_name(hook->modifiers),
                          hook->scope->name->data, SCOPE_ARGS(scope));
        return NULL;
    }
    object_retain(object);
    Object *copy = clone_with_hook(object);
    if (with && array_count(with) && !exception_pending()) {
        readonly_unlock(copy);
        assign_all(copy, scope, with);
        readonly_lock(copy);
    }
    object_release(object);
    if (!exception_pending())
        return copy;
    if (copy)
        object_release(copy);
    return NULL;
}
