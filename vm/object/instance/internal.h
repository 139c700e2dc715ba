/* What the parts of vm/object tell each other about an object's life. */
#pragma once

#include "vm/object/call/result.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/value/convert.h"

/* With its id, header and zeroed native state; the slots are for the caller to fill. */
Object *object_allocate(Class *cls);
/* The same with the id 0, for a hidden object where PHP has none. The ObjectTable does not list it. */
Object *object_allocate_unlisted(Class *cls, size_t extra_bytes);
/* Takes the dynamic properties away from the object; NULL if it has none. */
Array *object_take_dynamic_properties(Object *object);
/* Takes a slot's value out, so that its type no longer constrains a reference, and leaves it UNDEF. */
Value object_take_slot(Object *object, uint32_t slot, UnsetReason reason);

/* Slots that a native class fills on demand must be filled before they are looked at. */
static inline void object_fill_deferred(Object *object)
{
    const NativeClass *native = object_class(object)->native;
    if (UNLIKELY(native && native->fill_deferred))
        native->fill_deferred(object);
}

static inline Value slot_unset(UnsetReason reason)
{
    return (Value){.integer = reason, .type = TYPE_UNDEF};
}

static inline bool slot_is_unset(const Value *slot, UnsetReason reason)
{
    return slot->type == TYPE_UNDEF && slot->integer == reason;
}

/* Calls a method that takes no references; takes the arguments, and keeps the object alive. May give a REF.
 */
static inline Value object_invoke(Object *object, Func *method, Value *args, uint32_t argc)
{
    object_retain(object);
    Value result = atomic_load(&method->entry)(method, context_of_object(object), args, argc);
    object_release(object);
    return result_unless_thrown(result);
}

/* "scope A" or "global scope", for "%s%s". */
#define SCOPE_ARGS(scope) (scope) ? "scope " : "global scope", (scope) ? (scope)->name->data : ""

/* weak.c: for an object with OBJECT_WEAKLY_REFERENCED. */
void weak_forget(Object *object);

/* lazy.c: for an object with OBJECT_LAZY. */
void lazy_forget(Object *object);
void lazy_visit_children(Object *object, ChildVisitor *visit, void *data);
bool lazy_skips_serialization(const Object *object);
/* For the clone of an initialized proxy. The second takes the instance. */
Object *lazy_new_proxy(Class *cls);
void lazy_attach_instance(Object *proxy, Object *instance);
