/*
 * What an ArrayObject or ArrayIterator stands for: an array, another such object, or the properties of
 * any object, itself included.
 */
#pragma once

#include "ext/spl/array/array.stub.h"
#include "ext/spl/support.h"
#include "vm/array/iterator.h"
#include "vm/object/iterator.h"

enum { STD_PROP_LIST = 1, ARRAY_AS_PROPS = 2, CHILD_ARRAYS_ONLY = 4, ARRAY_PUBLIC_FLAGS = 0xFFFF };

typedef struct ArrayState {
    Value storage; /* UNDEF for the object's own properties */
    Value fetched; /* what an overriding offsetGet last gave for a write through a property */
    int64_t flags;
    Class *iterator_class;
    bool is_iterator, is_sorting;
    /* An iterator is at `slot` among an object's declared properties, and after those in its table. */
    uint32_t slot;
    ArrayPosition position; /* serves only while nobody has written to the table; */
    LiveIterator *live;     /* then this takes over */
} ArrayState;

/* Where the elements really are. Good until PHP code runs. */
typedef struct Backing {
    ArrayState *owner;
    Object *object; /* whose properties they are, or NULL */
} Backing;

static inline ArrayState *array_state(Object *object)
{
    return NATIVE_STATE(ArrayState, object);
}

static inline bool is_array_wrapper(Value value)
{
    const NativeClass *native = value.type == TYPE_OBJECT ? object_class(value.object)->native : NULL;
    return native == &native_ArrayObject || native == &native_ArrayIterator;
}

Backing backing_of(Object *self);
/* The array, or the dynamic properties, ready for a write. NULL after an Error while it is being sorted. */
Array **backing_for_write(Backing backing);
/* All the elements; an object's are under their mangled names. */
Array *backing_copy(Backing backing);
int64_t backing_count(Backing backing);
/* `source` is an array or object. False if it threw. */
bool backing_replace(Object *self, Value source, bool inherits_flags);

/* Elements, without regard to overriding methods. As the hooks of a NativeClass. */
Value element_get(Object *self, Value key, Access access);
Value *element_place(Object *self, Value key, Access access);
bool element_is_typed_property(Object *self, String *name);
/* For an INT or STRING. NULL for a typed property, since a reference put in its place would lack the type. */
Value *element_place_to_bind(Object *self, Value offset);
/* An owned REF to the element at `place`. */
Value element_reference(Object *self, Value *place);
bool element_set(Object *self, Value key, Value value);
/* Borrowed; NULL if it is missing or the key is bad. */
Value *element_find(Object *self, Value key, KeyUse use);
bool element_unset(Object *self, Value key);

/* An ArrayIterator's own position. */
void position_rewind(Object *self);
/* The element there, and its key; NULL at the end. */
Value *position_element(Object *self, ArrayKey *key);
void position_advance(Object *self);
/* IteratorOps.step */
QuickStep position_step(Iterator *iterator, Value *value, Value *key);
