/* Objects: their life, their conversions, their properties as a whole, and calls of their methods. */
#pragma once

#include "vm/object/native_class.h"

/* Ids */

/* Gives the object an id when none is free, growing the table if need be. Runs no PHP code. */
uint32_t object_take_new_id(Object *object);

ALWAYS_INLINE uint32_t object_take_id(Object *object)
{
    ObjectTable *table = &request->objects;
    uint32_t id = table->first_free;
    if (UNLIKELY(!id))
        return object_take_new_id(object);
    table->first_free = (uint32_t)(table->entries[id] >> 1);
    table->entries[id] = (uintptr_t)object;
    return id;
}

ALWAYS_INLINE void object_return_id(uint32_t id)
{
    ObjectTable *table = &request->objects;
    table->entries[id] = (uintptr_t)table->first_free << 1 | 1;
    table->first_free = id;
}

/* The live object with an id from 1 to request->objects.used, or NULL. */
static inline Object *object_with_id(uint32_t id)
{
    uintptr_t entry = request->objects.entries[id];
    return entry & 1 ? NULL : (Object *)entry; // NOLINT(performance-no-int-to-ptr)
}

/* Life */

static inline Object *object_retain(Object *object)
{
    object->header.count++;
    return object;
}

static inline void object_release(Object *object)
{
    counted_release(&object->header);
}

/* An instance with its defaults, not yet constructed. NULL if the class cannot have one. */
Object *object_new(Class *cls);
/* Finds what `new` calls from `scope`: NULL in *constructor if nothing. False if that is not allowed. */
bool object_find_constructor(Class *cls, Class *scope, Func **constructor);
/* `new cls(...args)` from the scope of the running code. */
Object *object_construct(Class *cls, const Value *args, uint32_t argc);
Object *object_new_std(void);
/* A stdClass with these properties; takes the array. */
Object *object_from_array(Array *properties);

/* `clone` from `scope`; `with`, if not NULL, has properties to assign afterwards. */
Object *object_clone(Object *object, Class *scope, Array *with);
/* Only the copying, of an object that is not lazy. Runs no PHP code unless its class is native. */
Object *object_copy(Object *original);

/* For counted_destroy: the count is 1. Runs the destructor, and frees the object unless that revived it. */
void object_destroy(Object *object);
/* After a constructor threw: the destructor must not run. */
static inline void object_skip_destructor(Object *object)
{
    object->header.flags |= OBJECT_DESTRUCTED;
}

/* For the cycle collector, which finds objects through the ObjectTable. */
void object_visit_children(Object *object, ChildVisitor *visit, void *data);
bool object_needs_destructor(const Object *object);
void object_run_destructor(Object *object);
/* Releases all that it owns. The object stays, empty, until its own count runs out. */
void object_empty(Object *object);
/* Around releases by a `destruct` hook. False, with nothing to leave, if frees are nested too deep for those.
 */
bool objects_enter_freeing(void);
void objects_leave_freeing(void);

/* At the end of a request, in this order; after a fatal error, disable in place of the first. */
void objects_run_destructors(void);
void objects_disable_destructors(void);
void objects_finish_request(void);

/* Conversions and comparison */

/* By __toString; otherwise throws and gives NULL. */
String *object_to_string(Object *object);
/* To BOOL, INT, FLOAT or STRING, if the class has a way; otherwise UNDEF, without a diagnostic. */
Value object_try_cast(Object *object, ValueType type);
bool object_to_bool(Object *object);
/* These two warn as PHP does. */
int64_t object_to_int(Object *object);
double object_to_float(Object *object);
/* `<=>` where at least one side is an object and neither is a REF; UNCOMPARABLE if they have no order. */
int object_compare(Value left, Value right);
int object_compare_plain(Value left, Value right);
/* count() of an object with CLASS_COUNTABLE. */
int64_t object_count(Object *object);

/* Properties as a whole */

/*
 * The initialized properties, under mangled names, with integer-like names as integer keys. A REF
 * stays one only if it is shared. NULL if it threw.
 */
Array *object_properties(Object *object, PropertyPurpose purpose);
/* The same, as stored: without hooks of any kind, and without initializing a lazy object. */
Array *object_plain_properties(Object *object);
/* get_object_vars: those that `scope` sees, under their plain names. */
Array *object_visible_properties(Object *object, Class *scope);
/* Splits a key of those tables. `class_name` is empty if public, and "*" if protected. False if malformed. */
bool property_unmangle(Span key, Span *class_name, Span *name);

/* Borrowed; NULL if it has none. */
static inline Array *object_dynamic_properties(const Object *object)
{
    return object->header.flags & OBJECT_HAS_DYNAMIC_PROPERTIES ? request->objects.dynamic[object->id] : NULL;
}

/*
 * The table to write to, made if need be, without any check. Valid until another object gets one.
 * As in any array, an integer-like name must be stored as an integer key.
 */
Array **object_dynamic_table(Object *object);

/* Dimensions. `key` is UNDEF for `[]`. They throw for an object that is not like an array. */

/* For ACCESS_WRITE, _UPDATE and _UNSET the result may be a REF; if it cannot be written to, PHP's notice is
 * raised. */
Value object_get_dim(Object *object, Value key, Access access);
bool object_set_dim(Object *object, Value key, Value value);
bool object_has_dim(Object *object, Value key, PresenceTest test);
bool object_unset_dim(Object *object, Value key);

/* Calls from C. Arguments are borrowed, the object is kept alive, and the result is never a REF. */

Value object_call(Object *object, Func *method, const Value *args, uint32_t argc);
/* Whatever its visibility; throws if there is no such method. */
Value object_call_named(Object *object, Span name, const Value *args, uint32_t argc);
