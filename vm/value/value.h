/*
 * PHP values and their reference counts.
 *
 * Ownership, throughout the engine: a parameter is borrowed and a returned Value, String, Array or
 * Object is owned, unless the declaration says "takes" or "borrowed".
 *
 * Failure: a function that throws leaves the exception in request->exception and returns
 * value_thrown(), false or NULL. A release can run a destructor and a diagnostic can run an error
 * handler, and either may throw without a status, so exception_pending() has the last word.
 */
#pragma once

#include "vm/types.h"

typedef enum ValueType {
    TYPE_UNDEF, /* an unset variable or property; zeroed memory */
    TYPE_NULL,
    TYPE_BOOL, /* the whole payload is 0 or 1 */
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_POINTER, /* engine data in a frame slot or constant: a Func, a Class, a NameRef */
    TYPE_PLACE,   /* a Value * in a temporary, between the steps of a write such as $a[1]->b = 2 */
    TYPE_THROWN,  /* only as a result: an exception is pending */
    TYPE_STRING,  /* from here on, the payload points at a Counted */
    TYPE_ARRAY,
    TYPE_OBJECT,
    TYPE_RESOURCE,
    TYPE_REF,
} ValueType;

enum { TYPE_FIRST_COUNTED = TYPE_STRING, VALUE_TYPE_COUNT = TYPE_REF + 1 };

typedef enum __attribute__((packed)) HeapKind {
    HEAP_FREE,
    HEAP_STRING,
    HEAP_PACKED, /* the four array layouts */
    HEAP_BASED,
    HEAP_RECORD,
    HEAP_HASH,
    HEAP_OBJECT,
    HEAP_RESOURCE,
    HEAP_REF,
} HeapKind;

/* The header of every counted block. */
typedef struct Counted {
    int32_t count; /* negative for shared, immutable blocks, which nobody counts */
    HeapKind kind;
    uint8_t size_class;
    uint8_t flags;   /* each kind has its own */
    uint8_t gc_mark; /* zero outside a collection */
} Counted;

enum { UNCOUNTED = -1 };

typedef struct Value {
    union {
        int64_t integer;
        double real;
        Counted *counted;
        String *string;
        Array *array;
        Object *object;
        Resource *resource;
        Ref *ref;
        struct Value *place;
        const void *pointer;
    };
    ValueType type; /* the four bytes after it are padding: no copy preserves them */
} Value;

/* A PHP reference. Its value is never UNDEF or another reference. */
struct Ref {
    Counted header;
    struct RefConstraints *constraints; /* the typed properties that hold it, or NULL */
    Value value;
};

// clang-format off
static inline Value value_undef(void) { return (Value){.type = TYPE_UNDEF}; }
static inline Value value_null(void) { return (Value){.type = TYPE_NULL}; }
static inline Value value_thrown(void) { return (Value){.type = TYPE_THROWN}; }
static inline Value value_bool(bool b) { return (Value){.integer = b, .type = TYPE_BOOL}; }
static inline Value value_int(int64_t i) { return (Value){.integer = i, .type = TYPE_INT}; }
static inline Value value_float(double d) { return (Value){.real = d, .type = TYPE_FLOAT}; }
static inline Value value_pointer(const void *p) { return (Value){.pointer = p, .type = TYPE_POINTER}; }
static inline Value value_place(Value *p) { return (Value){.place = p, .type = TYPE_PLACE}; }
/* These wrap a pointer and leave its count alone. */
static inline Value value_string(String *s) { return (Value){.string = s, .type = TYPE_STRING}; }
static inline Value value_array(Array *a) { return (Value){.array = a, .type = TYPE_ARRAY}; }
static inline Value value_object(Object *o) { return (Value){.object = o, .type = TYPE_OBJECT}; }
static inline Value value_resource(Resource *r) { return (Value){.resource = r, .type = TYPE_RESOURCE}; }
static inline Value value_ref(Ref *r) { return (Value){.ref = r, .type = TYPE_REF}; }

static inline bool value_is_counted(Value v) { return v.type >= (ValueType)TYPE_FIRST_COUNTED; }
static inline bool value_is_thrown(Value v) { return v.type == TYPE_THROWN; }
// clang-format on

/*
 * `*to = value` for hot paths. A load that is wider than a recent store stalls the pipeline. Compilers copy
 * a struct through one vector register, so this stores halves; and they pass one in two general registers,
 * so the second half is stored whole.
 */
ALWAYS_INLINE void value_store(Value *to, Value value)
{
    to->integer = value.integer;
    uint64_t type_and_padding = value.type;
    memcpy((char *)to + offsetof(Value, type), &type_and_padding, sizeof(type_and_padding));
}

/* `*from`, in the halves that value_store wrote. */
ALWAYS_INLINE Value value_load(const Value *from)
{
    return (Value){.integer = from->integer, .type = from->type};
}

/* Frees a block whose count is 1, and what it owns. May run destructors. */
void counted_destroy(Counted *block);

ALWAYS_INLINE void counted_retain(Counted *block)
{
    if (block->count > 0)
        block->count++;
}

ALWAYS_INLINE void counted_release(Counted *block)
{
    if (block->count > 1)
        block->count--;
    else if (block->count == 1)
        counted_destroy(block);
}

ALWAYS_INLINE Value value_retain(Value value)
{
    if (value_is_counted(value))
        counted_retain(value.counted);
    return value;
}

ALWAYS_INLINE void value_release(Value value)
{
    if (value_is_counted(value))
        counted_release(value.counted);
}

/* What a variable holds, seen through a reference; borrowed. */
ALWAYS_INLINE Value value_deref(Value value)
{
    return UNLIKELY(value.type == TYPE_REF) ? value.ref->value : value;
}

ALWAYS_INLINE Value *place_deref(Value *place)
{
    return UNLIKELY(place->type == TYPE_REF) ? &place->ref->value : place;
}

/* Takes `value` into `place`, then releases what was there. Does not look through a reference. */
ALWAYS_INLINE void place_replace(Value *place, Value value)
{
    Value old = *place;
    value_store(place, value);
    value_release(old);
}
