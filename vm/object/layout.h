/* The layouts of objects and closures. The operations are in object.h and closure.h. */
#pragma once

#include "vm/value/value.h"

/* A native class keeps its C state just before the header, so properties lie alike in all objects. */
struct Object {
    Counted header;
    LowPointer cls;
    uint32_t id;
    /*
     * An UNDEF slot is uninitialized, unset or lazy, and its payload says which; any other slot
     * can be read without a look at the object's flags.
     */
    Value properties[];
};

/* Flags in the header. */
enum {
    OBJECT_HAS_DYNAMIC_PROPERTIES = 1, /* they are in a table of the request, by id */
    OBJECT_DESTRUCTED = 2,
    OBJECT_WEAKLY_REFERENCED = 4,
    OBJECT_LAZY = 8,      /* not yet initialized, or a proxy */
    OBJECT_GUARDED = 16,  /* one of its magic property methods is running */
    OBJECT_VISITING = 32, /* for code that walks values and must notice recursion */
    OBJECT_CLONING = 64,  /* its readonly properties may be written once more */
    OBJECT_EMPTIED = 128, /* it has released all that it owned */
};

/* The payload of an UNDEF property slot. */
typedef enum UnsetReason {
    PROPERTY_UNINITIALIZED,
    PROPERTY_UNSET,
    PROPERTY_LAZY,
    PROPERTY_DEFERRED, /* see NativeClass.fill_deferred */
} UnsetReason;

/* An Object of the final class Closure, which has no properties. */
struct Closure {
    Counted header;
    LowPointer cls;
    uint32_t id;
    Func *func;     /* without FUNC_CLOSURE if made by f(...), and then called with `context` itself */
    Array *statics; /* its static variables, or NULL */
    Value context;  /* as SLOT_CONTEXT, but owned */
    Value captures[];
};

static inline Class *object_class(const Object *object)
{
    return low_address(object->cls);
}
