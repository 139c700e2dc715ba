/*
 * The magic methods in progress, by object and name. They nest like calls, so the list is short and
 * its top is usually the entry wanted; only fibers can make one end out of turn. So that a deep
 * recursion takes no more than linear time, entries past the first few are also kept in a set.
 */
#include "vm/object/property/internal.h"

#include "vm/object/lazy.h"
#include "vm/object/magic.h"

enum { SCANNED_GUARDS = 16 };

typedef struct HeldGuard {
    const Object *object;
    String *name;
    Guard guard;
    bool is_outermost; /* the object had no other guard */
    bool is_in_set;
} HeldGuard;

typedef struct Guards {
    HeldGuard *items;
    uint32_t count, capacity;
    Array *set;
} Guards;

static RequestState guards_state = {.size = sizeof(Guards)};

/* Among the first `count`. A NULL name matches any. */
ALWAYS_INLINE HeldGuard *find(const Guards *guards, uint32_t count, const Object *object, const String *name,
                              Guard guard)
{
    for (uint32_t i = count; i-- > 0;) {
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

static String *set_key(const Object *object, const String *name, Guard guard)
{
    const uint32_t prefix[] = {object->id, guard};
    return string_concat_spans((Span){(const char *)prefix, sizeof(prefix)}, string_span(name), SPAN(""));
}

static COLD bool set_has(const Guards *guards, const Object *object, const String *name, Guard guard)
{
    String *key = set_key(object, name, guard);
    bool has = array_find_name(guards->set, key);
    string_release(key);
    return has;
}

/* The set counts, since a guard may be entered twice. */
static COLD void set_change(Guards *guards, const HeldGuard *held, int change)
{
    String *key = set_key(held->object, held->name, held->guard);
    if (!guards->set)
        guards->set = array_new_hash(SCANNED_GUARDS);
    Value *count = array_slot_name(&guards->set, key);
    *count = value_int((count->type == TYPE_INT ? count->integer : 0) + change);
    if (!count->integer)
        array_remove(&guards->set, key_of_name(key));
    string_release(key);
}

bool guard_is_held(const Object *object, const String *name, Guard guard)
{
    if (!(object->header.flags & OBJECT_GUARDED))
        return false;
    const Guards *guards = request_state(&guards_state);
    return find(guards, MIN(guards->count, SCANNED_GUARDS), object, name, guard) ||
           (guards->count > SCANNED_GUARDS && set_has(guards, object, name, guard));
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
    HeldGuard *held = &guards->items[guards->count++];
    *held = (HeldGuard){object, string_retain(name), guard, !(object->header.flags & OBJECT_GUARDED),
                        guards->count > SCANNED_GUARDS};
    if (held->is_in_set)
        set_change(guards, held, 1);
    object->header.flags |= OBJECT_GUARDED;
}

void guard_leave(Object *object, const String *name, Guard guard)
{
    Guards *guards = request_state(&guards_state);
    HeldGuard *held = &guards->items[guards->count - 1];
    if (UNLIKELY(held->object != object || held->name != name || held->guard != guard))
        held = find(guards, guards->count, object, name, guard);
    if (held->is_in_set)
        set_change(guards, held, -1);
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
    Value result = atomic_load(&method->entry)(method, context_of_object(object), args, value ? 2 : 1);
    guard_leave(object, name, guard);
    object_release(object);
    return result_unless_thrown(result);
}

Func *magic_method_for(const Class *cls, String *name, const Class *scope, SpecialMethod which)
{
    if (!cls->special[which] || cls->flags & CLASS_NATIVE_PROPERTIES || !name->data[0])
        return NULL;
    PropertyStatus status = property_resolve(cls, name, scope).status;
    return status == PROPERTY_DYNAMIC || status == PROPERTY_INACCESSIBLE ? cls->special[which] : NULL;
}

bool magic_begin(Object *object, String *name, SpecialMethod which)
{
    Guard guard = (Guard)(which - METHOD_GET);
    if (UNLIKELY(object->header.flags) && (object->header.flags & OBJECT_LAZY || find_dynamic(object, name) ||
                                           guard_is_held(object, name, guard)))
        return false;
    guard_enter(object, name, guard);
    return true;
}

void magic_end(Object *object, const String *name, SpecialMethod which)
{
    guard_leave(object, name, (Guard)(which - METHOD_GET));
}

Forward forward_begin(Object *object, String *name, Guard guard)
{
    enum { HOLDS_OF_ACCESS = 2 }; /* the instruction's, and that of the function that it called */
    bool had_other_owner = object->header.count > HOLDS_OF_ACCESS;
    Object *real = lazy_initialize(object);
    if (had_other_owner && object->header.count <= HOLDS_OF_ACCESS) {
        throw_plain_error("Lazy object was released during initialization");
        real = NULL;
    }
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
    const Guards *guards = request_state(&guards_state);
    while (object->header.flags & OBJECT_GUARDED &&
           find(guards, guards->count, object, NULL, GUARD_REINITIALIZED))
        guard_leave(object, NULL, GUARD_REINITIALIZED);
}
