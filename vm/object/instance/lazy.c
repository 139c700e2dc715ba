/*
 * Lazy objects. A lazy property is an UNDEF slot, so only slow paths ever meet one. All the slots of an
 * initialized proxy stay lazy, and each access is made again on its instance.
 */
#include "vm/object/lazy.h"

#include "vm/object/core/interfaces.stub.h"
#include "vm/object/property/internal.h"

typedef struct Laziness {
    Callable initializer; /* none once it has run */
    Object *instance;
    LazyOptions options;
} Laziness;

/* By object id, POINTERs. An object whose initializer is running has an entry but not OBJECT_LAZY. */
static RequestState lazy_state = {.size = sizeof(Array *)};

static Laziness *laziness_of(const Object *object)
{
    const Array *table = *(Array **)request_state(&lazy_state);
    const Value *entry = table ? array_find_int(table, object->id) : NULL;
    return entry ? (Laziness *)entry->pointer : NULL;
}

static void make_lazy(Object *object, Laziness laziness)
{
    Array **table = request_state(&lazy_state);
    Laziness *kept = heap_alloc(sizeof(Laziness));
    *kept = laziness;
    if (!*table)
        *table = array_new_hash(8);
    array_set_int(table, object->id, value_pointer(kept));
    object->header.flags |= OBJECT_LAZY;
}

void lazy_forget(Object *object)
{
    Laziness *kept = (Laziness *)array_take(request_state(&lazy_state), key_of_int(object->id)).pointer;
    Laziness laziness = *kept;
    heap_free(kept, sizeof(Laziness));
    object->header.flags &= (uint8_t)~OBJECT_LAZY;
    callable_release(&laziness.initializer);
    if (laziness.instance)
        object_release(laziness.instance);
}

void lazy_visit_children(Object *object, ChildVisitor *visit, void *data)
{
    const Laziness *laziness = laziness_of(object);
    callable_visit_children(&laziness->initializer, visit, data);
    if (laziness->instance)
        visit(value_object(laziness->instance), data);
}

bool lazy_is_uninitialized(const Object *object)
{
    return object->header.flags & OBJECT_LAZY && !laziness_of(object)->instance;
}

bool lazy_is_proxy(const Object *object)
{
    return object->header.flags & OBJECT_LAZY && laziness_of(object)->options & LAZY_PROXY;
}

bool lazy_skips_serialization(const Object *object)
{
    return lazy_is_uninitialized(object) &&
           laziness_of(object)->options & LAZY_SKIP_INITIALIZATION_ON_SERIALIZE;
}

Object *lazy_proxy_instance(const Object *object)
{
    return object->header.flags & OBJECT_LAZY ? laziness_of(object)->instance : NULL;
}

Value lazy_initializer(const Object *object)
{
    return lazy_is_uninitialized(object) ? laziness_of(object)->initializer.source : value_null();
}

static Object *allocate_lazy(Class *cls)
{
    Object *object = object_allocate(cls);
    for (uint32_t i = 0; i < cls->slot_count; i++)
        object->properties[i] = slot_unset(PROPERTY_LAZY);
    return object;
}

Object *lazy_new_proxy(Class *cls)
{
    Object *proxy = allocate_lazy(cls);
    object_skip_destructor(proxy);
    return proxy;
}

void lazy_attach_instance(Object *proxy, Object *instance)
{
    make_lazy(proxy, (Laziness){.instance = instance, .options = LAZY_PROXY});
    proxy->header.flags &= (uint8_t)~OBJECT_DESTRUCTED;
}

static bool has_lazy_slot(const Object *object)
{
    for (uint32_t i = 0; i < object_class(object)->slot_count; i++) {
        if (slot_is_unset(&object->properties[i], PROPERTY_LAZY))
            return true;
    }
    return false;
}

static bool check_user_class(const Class *cls)
{
    for (const Class *ancestor = cls; ancestor; ancestor = ancestor->parent) {
        if (!(ancestor->flags & CLASS_BUILTIN) || ancestor == class_stdClass())
            continue;
        if (ancestor == cls)
            throw_plain_error("Cannot make instance of internal class lazy: %s is internal", cls->name->data);
        else
            throw_plain_error("Cannot make instance of internal class lazy: %s inherits internal class %s",
                              cls->name->data, ancestor->name->data);
        return false;
    }
    return true;
}

static bool survives_reset(const Object *object, uint32_t slot)
{
    const Class *cls = object_class(object);
    Modifiers modifiers = cls->slots[slot]->modifiers;
    return modifiers & MOD_READONLY && object->properties[slot].type != TYPE_UNDEF &&
           (cls->flags & CLASS_FINAL || modifiers & MOD_FINAL);
}

static bool reset(Object *object, const Class *cls, LazyOptions options)
{
    if (object->header.flags & OBJECT_LAZY) {
        lazy_forget(object);
    } else if (laziness_of(object)) {
        throw_plain_error("Can not reset an object while it is being initialized");
    } else if (!(options & LAZY_SKIP_DESTRUCTOR) && object_needs_destructor(object)) {
        object_run_destructor(object);
    }
    if (exception_pending())
        return false;
    object->header.flags &= (uint8_t)~OBJECT_DESTRUCTED;
    array_release_nullable(object_take_dynamic_properties(object));
    for (uint32_t i = 0; i < cls->slot_count; i++) {
        if (!survives_reset(object, i))
            value_release(object_take_slot(object, i, PROPERTY_LAZY));
    }
    return true;
}

Object *lazy_make(Class *cls, Object *object, const Callable *initializer, LazyOptions options)
{
    if (!check_user_class(object ? object_class(object) : cls))
        return NULL;
    if (!object && cls->flags & CLASS_NOT_INSTANTIABLE)
        return object_new(cls);
    if (object ? !reset(object, cls, options) : !class_initialize(cls))
        return NULL;
    object = object ? object_retain(object) : allocate_lazy(cls);
    /* A destructor of an old value may have made it lazy already. */
    if (laziness_of(object))
        lazy_forget(object);
    if (has_lazy_slot(object))
        make_lazy(object, (Laziness){callable_copy(initializer), .options = options});
    return object;
}

static void give_default(Object *object, uint32_t slot)
{
    if (slot_is_unset(&object->properties[slot], PROPERTY_LAZY))
        object->properties[slot] = value_retain(class_defaults(object_class(object))[slot]);
}

static void give_defaults(Object *object)
{
    for (uint32_t i = 0; i < object_class(object)->slot_count; i++)
        give_default(object, i);
}

void lazy_mark_initialized(Object *object)
{
    if (!lazy_is_uninitialized(object))
        return;
    give_defaults(object);
    lazy_forget(object);
}

/* Keeps properties alive: for a ghost to go back to if its initializer fails, or until a change is complete.
 */
typedef struct Snapshot {
    Value *slots;
    Array *dynamic;
} Snapshot;

static Snapshot take_snapshot(const Object *object)
{
    uint32_t count = object_class(object)->slot_count;
    Array *dynamic = object_dynamic_properties(object);
    Snapshot snapshot = {heap_alloc(count * sizeof(Value)), dynamic ? array_retain(dynamic) : NULL};
    for (uint32_t i = 0; i < count; i++)
        snapshot.slots[i] = value_retain(object->properties[i]);
    return snapshot;
}

/* Leaves the object's present properties in the snapshot. */
static void revert_to(Object *object, Snapshot *snapshot)
{
    const Class *cls = object_class(object);
    for (uint32_t i = 0; i < cls->slot_count; i++) {
        Value old = snapshot->slots[i];
        snapshot->slots[i] = object_take_slot(object, i, PROPERTY_LAZY);
        object->properties[i] = old;
        if (old.type == TYPE_REF && property_is_typed(cls->slots[i]))
            ref_add_constraint(old.ref, cls->slots[i]);
    }
    Array *old_dynamic = snapshot->dynamic;
    snapshot->dynamic = object_take_dynamic_properties(object);
    if (old_dynamic)
        *object_dynamic_table(object) = old_dynamic;
}

static void free_snapshot(const Class *cls, Snapshot snapshot)
{
    for (uint32_t i = 0; i < cls->slot_count; i++)
        value_release(snapshot.slots[i]);
    heap_free(snapshot.slots, cls->slot_count * sizeof(Value));
    array_release_nullable(snapshot.dynamic);
}

static void check_instance(const Object *proxy, Value result)
{
    const Class *cls = object_class(proxy);
    if (result.type != TYPE_OBJECT) {
        throw_type_error(
            "Lazy proxy factory must return an instance of a class compatible with %s, %s returned",
            cls->name->data, value_name(result));
        return;
    }
    const Class *real = object_class(result.object);
    if (!class_extends(cls, real) || cls->slot_count != real->slot_count ||
        cls->special[METHOD_DESTRUCT] != real->special[METHOD_DESTRUCT] ||
        cls->special[METHOD_CLONE] != real->special[METHOD_CLONE])
        throw_type_error(
            "The real instance class %s is not compatible with the proxy class %s. The proxy must be a "
            "instance of the same class as the real instance, or a sub-class with no additional "
            "properties, and no overrides of the __destructor or __clone methods.",
            real->name->data, cls->name->data);
    else if (result.object == proxy || result.object->header.flags & OBJECT_LAZY)
        throw_plain_error("Lazy proxy factory must return a non-lazy object");
}

static void become_proxy(Object *proxy, Laziness *laziness, Object *instance)
{
    Callable initializer = laziness->initializer;
    laziness->initializer = (Callable){0};
    laziness->instance = object_retain(instance);
    proxy->header.flags |= OBJECT_LAZY;
    Snapshot dropped = take_snapshot(proxy);
    array_release_nullable(object_take_dynamic_properties(proxy));
    for (uint32_t i = 0; i < object_class(proxy)->slot_count; i++)
        value_release(object_take_slot(proxy, i, PROPERTY_LAZY));
    free_snapshot(object_class(proxy), dropped);
    callable_release(&initializer);
}

static void run_initializer(Object *object, Laziness *laziness)
{
    bool is_proxy = laziness->options & LAZY_PROXY;
    Snapshot snapshot = take_snapshot(object);
    object->header.flags &= (uint8_t)~OBJECT_LAZY;
    if (!is_proxy)
        give_defaults(object);
    Value result = callable_call(&laziness->initializer, (Value[]){value_object(object_retain(object))}, 1);
    if (is_proxy && !value_is_thrown(result))
        check_instance(object, result);
    else if (result.type != TYPE_NULL && !value_is_thrown(result))
        throw_type_error("Lazy object initializer must return NULL or no value");
    if (exception_pending()) {
        if (!is_proxy)
            revert_to(object, &snapshot);
        object->header.flags |= OBJECT_LAZY;
    } else if (is_proxy) {
        become_proxy(object, laziness, result.object);
    } else {
        lazy_forget(object);
    }
    value_release(result);
    free_snapshot(object_class(object), snapshot);
}

Object *lazy_initialize(Object *object)
{
    while (object->header.flags & OBJECT_LAZY) {
        Laziness *laziness = laziness_of(object);
        if (laziness->instance) {
            object = laziness->instance;
            continue;
        }
        if (!request_check_stack())
            return NULL;
        run_initializer(object_retain(object), laziness);
        if (object->header.count == 1)
            throw_plain_error("Lazy object was released during initialization");
        object_release(object);
        if (exception_pending())
            return NULL;
    }
    return object;
}

Object *lazy_innermost(Object *object)
{
    while (lazy_proxy_instance(object))
        object = lazy_proxy_instance(object);
    return object;
}

static void settle(Object *object)
{
    if (lazy_is_uninitialized(object) && !has_lazy_slot(object))
        lazy_forget(object);
}

void lazy_skip_property(Object *object, const Property *property)
{
    object = lazy_innermost(object);
    give_default(object, property->slot);
    settle(object);
}

bool lazy_set_raw_value(Object *object, const Property *property, Value value)
{
    object = object_retain(lazy_innermost(object));
    Value *slot = &object->properties[property->slot];
    bool was_lazy = slot_is_unset(slot, PROPERTY_LAZY);
    if (was_lazy)
        *slot = slot_unset(PROPERTY_UNINITIALIZED);
    Accessor raw = {low_pointer(property->owner), .on_this = true, .own_hook = property->name};
    value_release(property_set(object, property->name, raw, value));
    if (was_lazy && slot->type == TYPE_UNDEF && object->header.flags & OBJECT_LAZY)
        *slot = slot_unset(PROPERTY_LAZY);
    settle(object);
    object_release(object);
    return !exception_pending();
}
