/*
 * The magic methods in progress, by object and name. They nest like calls, so the list is short and
 * its top is usually the entry wanted; only fibers can make one end out of turn.
 */
#include "vm/object/property/internal.h"

#include "vm/object/lazy.h"

typedef struct HeldGuard {
    const Object *object;
    String *name;
    Guard guard;
    bool is_outermost; /* the object had no other guard */
} HeldGuard;

typedef struct Guards {
    HeldGuard *items;
    uint32_t count, capacity;
} Guards;

static RequestState guards_state = {.size = sizeof(Guards)};

/* A NULL name matches any. */
static HeldGuard *find(const Guards *guards, const Object *object, const String *name, Guard guard)
{
    for (uint32_t i = guards->count; i-- > 0;) {
        HeldGuard *held = &guards->items[i];
        if (held->object != object)
            continue;
        if (held->guard == guard && (!name || string_equal(held->name, name)))
            return held;
        if (held->is_outermost)
            break;
    }
    return NULL;
}

bool guard_is_held(const Object *object, const String *name, Guard guard)
{
    return object->header.flags & OBJECT_GUARDED && find(request_state(&guards_state), object, name, guard);
}

void guard_enter(Object *object, String *name, Guard guard)
{
    Guards *guards = request_state(&guards_state);
    if (guards->count == guards->capacity) {
        uint32_t capacity = MAX(guards->capacity * 2, 16);
        guards->items =
            heap_realloc(guards->items, guards->capacity * sizeof(HeldGuard), capacity * sizeof(HeldGuard));
        guards->capacity = capacity;
    }
    guards->items[guards->count++] =
        (HeldGuard){object, string_retain(name), guard, !(object->header.flags & OBJECT_GUARDED)};
    object->header.flags |= OBJECT_GUARDED;
}

void guard_leave(Object *object, const String *name, Guard guard)
{
    Guards *guards = request_state(&guards_state);
    HeldGuard *held = find(guards, object, name, guard);
    bool was_outermost = held->is_outermost;
    string_release(held->name);
    for (const HeldGuard *last = &guards->items[--guards->count]; held < last; held++) {
        *held = held[1];
        if (was_outermost && held->object == object) {
            held->is_outermost = true;
            was_outermost = false;
        }
    }
    if (was_outermost)
        object->header.flags &= (uint8_t)~OBJECT_GUARDED;
}

Value magic_call(Object *object, String *name, Guard guard, const Value *value)
{
    if (!request_check_stack())
        return value_thrown();
    Func *method = object_class(object)->special[METHOD_GET + guard];
    Value args[] = {value_string(string_retain(name)), value ? value_retain(*value) : value_null()};
    guard_enter(object_retain(object), name, guard);
    Value result = method->entry(method, context_of_object(object), args, value ? 2 : 1);
    guard_leave(object, name, guard);
    object_release(object);
    return result_unless_thrown(result);
}

Forward forward_begin(Object *object, String *name, Guard guard)
{
    Object *real = lazy_initialize(object);
    if (!real)
        return (Forward){0};
    object_retain(real);
    if (real == object || !guard_is_held(object, name, guard))
        return (Forward){real};
    guard_enter(real, name, guard);
    return (Forward){real, name, guard};
}

void forward_end(Forward forward)
{
    if (forward.guarded_name)
        guard_leave(forward.real, forward.guarded_name, forward.guard);
    object_release(forward.real);
}

void readonly_unlock(Object *object)
{
    const Class *cls = object_class(object);
    object->header.flags |= OBJECT_CLONING;
    /* For an uninitialized one, initializing is that one write. */
    for (uint32_t i = 0; i < cls->slot_count; i++) {
        if (slot_is_unset(&object->properties[i], PROPERTY_UNINITIALIZED) &&
            cls->slots[i]->modifiers & MOD_READONLY)
            guard_enter(object, cls->slots[i]->name, GUARD_REINITIALIZED);
    }
}

void readonly_lock(Object *object)
{
    object->header.flags &= (uint8_t)~OBJECT_CLONING;
    while (guard_is_held(object, NULL, GUARD_REINITIALIZED))
        guard_leave(object, NULL, GUARD_REINITIALIZED);
}
