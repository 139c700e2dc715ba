/* The life of an object: ids, making, destructors and freeing. */
#include "vm/object/instance/internal.h"

#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/core/interfaces.stub.h"
#include "vm/object/exception.h"
#include "vm/object/instance/ids.h"
#include "vm/object/property/internal.h"
#include "vm/object/type_check.h"
#include "vm/request/diagnostics.h"
#include "vm/request/lifecycle.h"

enum {
    FIRST_TABLE_SIZE = 256,
    DEAD_ENTRY = 1, /* in the table while an object is being freed: not live, and not yet on the free list */
    /* Freeing recurses through what an object owns. Beyond this depth it goes on from a list. */
    DEEPEST_FREE = 2000,
};

uint32_t object_take_new_id(Object *object)
{
    ObjectTable *table = &request->objects;
    if (UNLIKELY(table->used == table->capacity)) {
        size_t old_size = table->entries ? table->capacity + 1 : 0;
        size_t new_size = MAX(old_size * 2, FIRST_TABLE_SIZE);
        table->entries =
            heap_realloc(table->entries, old_size * sizeof(uintptr_t), new_size * sizeof(uintptr_t));
        table->capacity = (uint32_t)new_size - 1;
    }
    table->entries[++table->used] = (uintptr_t)object;
    return table->used;
}

void object_give_up_id(Object *object)
{
    if (object->id)
        object_return_id(object->id);
    object->id = 0;
    object_skip_destructor(object); /* with a flag it is not freed by the quick way, which needs an id */
}

Array **object_dynamic_table(Object *object)
{
    ObjectTable *table = &request->objects;
    if (object->header.flags & OBJECT_HAS_DYNAMIC_PROPERTIES)
        return &table->dynamic[object->id];
    if (object->id >= table->dynamic_capacity) {
        uint32_t capacity = table->capacity + 1;
        table->dynamic = heap_realloc(table->dynamic, table->dynamic_capacity * sizeof(Array *),
                                      capacity * sizeof(Array *));
        table->dynamic_capacity = capacity;
    }
    object->header.flags |= OBJECT_HAS_DYNAMIC_PROPERTIES;
    table->dynamic[object->id] = array_empty();
    return &table->dynamic[object->id];
}

Array *object_take_dynamic_properties(Object *object)
{
    Array *properties = object_dynamic_properties(object);
    object->header.flags &= (uint8_t)~OBJECT_HAS_DYNAMIC_PROPERTIES;
    return properties;
}

Object *object_allocate_unlisted(Class *cls, size_t extra_bytes)
{
    size_t size = cls->instance_size + extra_bytes;
    Object *object = (Object *)((char *)heap_alloc(size) + cls->native_size);
    for (uint32_t offset = 16; offset <= cls->native_size; offset += 16)
        memset((char *)object - offset, 0, 16);
    *(uint64_t *)object = counted_header_bits(HEAP_OBJECT, size <= HEAP_LARGEST_SMALL ? heap_size_class(size)
                                                                                      : HEAP_LARGE_CLASS);
    object->cls = low_pointer(cls);
    object->id = 0;
    return object;
}

Object *object_allocate(Class *cls)
{
    Object *object = object_allocate_unlisted(cls, 0);
    object->id = object_take_id(object);
    return object;
}

static NOINLINE Object *new_unusual(Class *cls)
{
    if (cls->flags & CLASS_NOT_INSTANTIABLE) {
        throw_plain_error("Cannot instantiate %s %s",
                          cls->decl->kind == KIND_CLASS ? "abstract class" : class_kind_name(cls),
                          cls->name->data);
        return NULL;
    }
    if (cls->flags & CLASS_CLOSURE) {
        throw_plain_error("%s", cls->native->refuses_new);
        return NULL;
    }
    const Value *defaults = class_defaults(cls);
    if (!defaults)
        return NULL;
    Object *object = object_allocate(cls);
    for (uint32_t i = 0; i < cls->slot_count; i++)
        value_store(&object->properties[i], value_retain(defaults[i]));
    if (cls->native && cls->native->init)
        cls->native->init(object);
    return object;
}

Object *object_new(Class *cls)
{
    if (UNLIKELY(!(cls->flags & CLASS_PLAIN_NEW) || !class_is_initialized(cls)))
        return new_unusual(cls);
    Object *object = heap_alloc_small(cls->size_class);
    *(uint64_t *)object = counted_header_bits(HEAP_OBJECT, cls->size_class);
    object->cls = low_pointer(cls);
    object->id = object_take_id(object);
    const Value *defaults = cls->defaults;
    for (uint32_t i = 0, count = cls->slot_count; i < count; i++)
        value_store(&object->properties[i], defaults[i]);
    return object;
}

bool object_find_constructor(Class *cls, Class *scope, Func **constructor)
{
    Func *found = *constructor = cls->special[METHOD_CONSTRUCT];
    if (UNLIKELY(cls->native && cls->native->refuses_new)) {
        throw_plain_error("%s", cls->native->refuses_new);
        return false;
    }
    if (!found || method_is_visible(found, scope))
        return true;
    throw_plain_error("Call to %s %s::%s() from %s%s", visibility_name(found->modifiers),
                      found->scope->name->data, found->name->data, SCOPE_ARGS(scope));
    return false;
}

Object *object_construct(Class *cls, const Value *args, uint32_t argc)
{
    Object *object = object_new(cls);
    if (!object)
        return NULL;
    Func *constructor = cls->special[METHOD_CONSTRUCT];
    Class *scope = constructor && !(constructor->modifiers & MOD_PUBLIC) ? caller_scope().scope : NULL;
    if (object_find_constructor(cls, scope, &constructor) && constructor)
        value_release(object_call(object, constructor, args, argc));
    if (!exception_pending())
        return object;
    object_skip_destructor(object);
    object_release(object);
    return NULL;
}

Object *object_new_std(void)
{
    return object_new(class_stdClass());
}

Object *object_from_array(Array *properties)
{
    Object *object = object_new_std();
    if (array_count(properties))
        *object_dynamic_table(object) = properties;
    else
        array_release(properties);
    return object;
}

inline Value object_take_slot(Object *object, uint32_t slot, UnsetReason reason)
{
    Value value = object->properties[slot];
    value_store(&object->properties[slot], slot_unset(reason));
    if (UNLIKELY(value.type == TYPE_REF) && value.ref->constraints)
        ref_remove_constraint(value.ref, object_class(object)->slots[slot]);
    return value;
}

void object_visit_children(Object *object, ChildVisitor *visit, void *data)
{
    const Class *cls = object_class(object);
    if (object->header.flags & OBJECT_EMPTIED)
        return;
    if (cls->native && cls->native->children)
        cls->native->children(object, visit, data);
    for (uint32_t i = 0; i < cls->slot_count; i++) {
        if (value_is_counted(object->properties[i]))
            visit(object->properties[i], data);
    }
    if (object->header.flags & OBJECT_HAS_DYNAMIC_PROPERTIES)
        visit(value_array(object_dynamic_properties(object)), data);
    if (object->header.flags & OBJECT_LAZY)
        lazy_visit_children(object, visit, data);
}

inline bool object_needs_destructor(const Object *object)
{
    const Class *cls = object_class(object);
    return (cls->special[METHOD_DESTRUCT] || (cls->native && cls->native->destruct)) &&
           !(object->header.flags & (OBJECT_DESTRUCTED | OBJECT_LAZY)) &&
           !request->objects.destructors_disabled;
}

static bool may_call_destructor(const Object *object, const Func *destructor)
{
    if (LIKELY(destructor->modifiers & MOD_PUBLIC))
        return true;
    const Class *cls = object_class(object);
    const char *visibility = visibility_name(destructor->modifiers);
    if (!running_function()) {
        raise_warning("Call to %s %s::__destruct() from global scope during shutdown ignored", visibility,
                      cls->name->data);
        return false;
    }
    const Class *scope = caller_scope().scope;
    if (destructor->modifiers & MOD_PRIVATE ? scope == cls : method_is_visible(destructor, scope))
        return true;
    throw_plain_error("Call to %s %s::__destruct() from %s%s", visibility, cls->name->data,
                      SCOPE_ARGS(scope));
    return false;
}

void object_run_destructor(Object *object)
{
    const Class *cls = object_class(object);
    Func *destructor = cls->special[METHOD_DESTRUCT];
    bool was_unwinding = exception_pending();
    object_skip_destructor(object);
    object_retain(object);
    if (cls->native && cls->native->destruct)
        cls->native->destruct(object);
    if (destructor && may_call_destructor(object, destructor) && request_check_stack()) {
        Object *saved = exception_take();
        value_release(atomic_load(&destructor->entry)(destructor, context_of_object(object), NULL, 0));
        exception_restore(saved);
    }
    /* With no PHP code to catch it, it is reported at once, and ends all destructing. */
    if (UNLIKELY(exception_pending()) && !was_unwinding && !running_function() && !request_handle_uncaught())
        objects_disable_destructors();
    object->header.count--;
}

static void empty_slot(Object *object, uint32_t slot)
{
    if (value_is_counted(object->properties[slot]))
        value_release(object_take_slot(object, slot, PROPERTY_UNSET));
}

/* PHP stores a property with those of the first class that gives it hooks, and so frees it with those. */
static void empty_hooked_slots(Object *object, const Class *ancestor)
{
    if (ancestor->parent)
        empty_hooked_slots(object, ancestor->parent);
    for (uint32_t i = 0; i < ancestor->properties.count; i++) {
        const Property *property = class_property_at(ancestor, i);
        if (property->owner != ancestor || property->modifiers & (MOD_STATIC | MOD_VIRTUAL))
            continue;
        if (property_has_hooks(property) || !property_has_hooks(object_class(object)->slots[property->slot]))
            empty_slot(object, property->slot);
    }
}

void object_empty(Object *object)
{
    const Class *cls = object_class(object);
    if (object->header.flags & OBJECT_EMPTIED)
        return;
    object->header.flags |= OBJECT_EMPTIED | OBJECT_DESTRUCTED;
    if (object->header.flags & OBJECT_WEAKLY_REFERENCED)
        weak_forget(object);
    if (object->header.flags & OBJECT_LAZY)
        lazy_forget(object);
    if (cls->native && cls->native->free)
        cls->native->free(object);
    if (object->header.flags & OBJECT_HAS_DYNAMIC_PROPERTIES)
        array_release(object_take_dynamic_properties(object));
    if (UNLIKELY(cls->flags & CLASS_HAS_HOOKS) && cls->parent)
        empty_hooked_slots(object, cls);
    for (uint32_t i = 0; i < cls->slot_count; i++)
        empty_slot(object, i);
}

static void free_now(Object *object)
{
    const Class *cls = object_class(object);
    object_empty(object);
    if (object->id)
        object_return_id(object->id);
    char *block = (char *)object - cls->native_size;
    if (LIKELY(object->header.size_class != HEAP_LARGE_CLASS))
        heap_free_small(block, object->header.size_class);
    else
        heap_free_large(block);
}

typedef struct Postponed {
    struct Postponed *next;
    Object *object;
} Postponed;

static RequestState postponed_state = {.size = sizeof(Postponed *)};

/* The call at the greatest depth frees, in a loop, all that deeper calls postponed. */
static COLD void free_deep(Object *object, bool postpones)
{
    Postponed **list = request_state(&postponed_state);
    if (postpones) {
        Postponed *item = heap_alloc(sizeof(Postponed));
        *item = (Postponed){*list, object};
        *list = item;
        if (object->header.flags & OBJECT_WEAKLY_REFERENCED)
            weak_forget(object);
        return;
    }
    free_now(object);
    while (*list) {
        Postponed item = **list;
        heap_free(*list, sizeof(Postponed));
        *list = item.next;
        free_now(item.object);
    }
}

bool objects_enter_freeing(void)
{
    bool is_shallow = request->objects.free_depth < DEEPEST_FREE - 1;
    request->objects.free_depth += is_shallow;
    return is_shallow;
}

void objects_leave_freeing(void)
{
    request->objects.free_depth--;
}

static NOINLINE void destroy_unusual(Object *object)
{
    ObjectTable *table = &request->objects;
    if (object_needs_destructor(object)) {
        object_run_destructor(object);
        if (object->header.count > 1) {
            object->header.count--;
            return;
        }
    }
    if (object->id)
        table->entries[object->id] = DEAD_ENTRY;
    if (UNLIKELY(++table->free_depth >= DEEPEST_FREE))
        free_deep(object, table->free_depth > DEEPEST_FREE);
    else
        free_now(object);
    table->free_depth--;
}

/* Goes on with a plain object from the first slot whose release may run any code. */
static NOINLINE void free_owner(Object *object, const Class *cls, uint32_t slot)
{
    ObjectTable *table = &request->objects;
    table->entries[object->id] = DEAD_ENTRY;
    table->free_depth++;
    for (uint32_t count = cls->slot_count; slot < count; slot++) {
        Value value = object->properties[slot];
        if (value.type == TYPE_OBJECT && value.counted->count == 1)
            object_destroy(value.object);
        else if (UNLIKELY(value.type == TYPE_REF))
            value_release(object_take_slot(object, slot, PROPERTY_UNSET));
        else
            value_release(value);
    }
    table->free_depth--;
    object_return_id(object->id);
    heap_free_small(object, object->header.size_class);
}

static NOINLINE void free_closure(Closure *closure)
{
    ObjectTable *table = &request->objects;
    table->entries[closure->id] = DEAD_ENTRY;
    table->free_depth++;
    for (uint32_t i = 0, count = closure->func->decl->capture_count; i < count; i++)
        value_release(closure->captures[i]);
    value_release(closure->context);
    table->free_depth--;
    object_return_id(closure->id);
    counted_free(&closure->header);
}

void object_destroy(Object *object)
{
    const Class *cls = object_class(object);
    bool is_usual = !object->header.flags && request->objects.free_depth < DEEPEST_FREE - 1;
    if (UNLIKELY(!(cls->flags & CLASS_PLAIN_FREE) || !is_usual)) {
        if (is_usual && cls->flags & CLASS_CLOSURE && object->id && !((Closure *)object)->statics)
            free_closure((Closure *)object);
        else
            destroy_unusual(object);
        return;
    }
    for (uint32_t slot = 0, count = cls->slot_count; slot < count; slot++) {
        Value value = object->properties[slot];
        if (!value_is_counted(value))
            continue;
        if (value.type == TYPE_STRING) {
            string_release(value.string);
        } else if (value.counted->count == 1 || value.type == TYPE_REF) {
            free_owner(object, cls, slot);
            return;
        } else if (value.counted->count > 1) {
            value.counted->count--;
        }
    }
    object_return_id(object->id);
    heap_free_small(object, object->header.size_class);
}

void objects_run_destructors(void)
{
    ObjectTable *table = &request->objects;
    for (uint32_t id = 1; id <= table->used && !exception_pending(); id++) {
        Object *object = object_with_id(id);
        if (!object || !object_needs_destructor(object))
            continue;
        /* An object that a destructor makes must get an id that this loop has yet to reach. */
        table->first_free = 0;
        object_retain(object);
        object_run_destructor(object);
        object_release(object);
    }
}

void objects_disable_destructors(void)
{
    request->objects.destructors_disabled = true;
}

void objects_finish_request(void)
{
    objects_disable_destructors();
    for (uint32_t id = request->objects.used; id > 0; id--) {
        Object *object = object_with_id(id);
        const NativeClass *native = object ? object_class(object)->native : NULL;
        if (native && native->holds_external_memory)
            object_empty(object_retain(object));
    }
}
