/* PHP references, and assignment to a variable that may hold one. */
#pragma once

#include "vm/heap/heap.h"

/* Takes `value`, which is neither UNDEF nor a REF. */
static inline Ref *ref_new(Value value)
{
    Ref *ref = heap_alloc_small(HEAP_REF_CLASS);
    *(uint64_t *)ref = counted_header_bits(HEAP_REF, HEAP_REF_CLASS);
    ref->constraints = NULL;
    value_store(&ref->value, value);
    return ref;
}

/* Frees the box alone. */
static inline void ref_free(Ref *ref)
{
    ref->value.type = TYPE_UNDEF;
    heap_free_small(ref, HEAP_REF_CLASS);
}

/* Makes the place hold a reference, if it does not yet, and returns it borrowed. UNDEF becomes null. */
static inline Ref *place_box(Value *place)
{
    if (place->type != TYPE_REF)
        value_store(place, value_ref(ref_new(place->type == TYPE_UNDEF ? value_null() : *place)));
    return place->ref;
}

/* Takes a value that may be a REF, and gives the plain value. Runs no PHP code. */
static inline Value value_unbox(Value value)
{
    if (LIKELY(value.type != TYPE_REF))
        return value;
    Value inner = value.ref->value;
    if (value.ref->header.count == 1) {
        ref_free(value.ref);
        return inner;
    }
    value.ref->header.count--;
    return value_retain(inner);
}

/* An owned copy of what a variable or element holds, seen through a reference. */
ALWAYS_INLINE Value value_copy_deref(Value value)
{
    return value_retain(value_deref(value));
}

/* The same, but null for UNDEF. */
ALWAYS_INLINE Value value_copy_or_null(Value value)
{
    return value.type == TYPE_UNDEF ? value_null() : value_copy_deref(value);
}

/* An owned copy of an element for another array: a reference stays one only if it has other owners. */
ALWAYS_INLINE Value value_copy_element(Value value)
{
    if (value_is_counted(value)) {
        if (UNLIKELY(value.type == TYPE_REF) && value.ref->header.count == 1)
            return value_retain(value.ref->value);
        counted_retain(value.counted);
    }
    return value;
}

/* place_assign for a reference; typed properties that hold it may coerce or refuse the value. */
bool ref_assign(Ref *ref, Value value);

/* PHP's assignment. Takes `value`, which is no REF. False if a typed reference refused it. */
ALWAYS_INLINE bool place_assign(Value *place, Value value)
{
    if (UNLIKELY(place->type == TYPE_REF))
        return ref_assign(place->ref, value);
    place_replace(place, value);
    return true;
}
