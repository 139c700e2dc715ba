/*
 * Iteration over objects. An Iterator is the state of a hidden object, so that a frame slot can own it
 * and the collector can see it; like PHP's, it takes an object id.
 */
#pragma once

#include "vm/object/object.h"

/* Failure shows in exception_pending(). */
typedef enum QuickStep {
    QUICK_STEP_ENDED,
    QUICK_STEP_TAKEN,
    QUICK_STEP_DECLINED /* nothing has changed */
} QuickStep;

typedef struct IteratorOps {
    void (*rewind)(Iterator *iterator);
    bool (*valid)(Iterator *iterator);
    Value (*current)(Iterator *iterator); /* a REF if, and only if, iterating by reference */
    Value (*key)(Iterator *iterator);     /* optional: without it the keys count from 0 */
    void (*next)(Iterator *iterator);
    void (*free)(Iterator *iterator); /* optional */
    /* Optional: next, valid, current and, if wanted, key at once, by value and without running PHP code. */
    QuickStep (*step)(Iterator *iterator, Value *value, Value *key);
} IteratorOps;

struct Iterator {
    const IteratorOps *ops;
    Object *subject; /* owned; what getIterator() led to */
    int64_t index;   /* of the element that iterator_step gave last; -1 before the first */
    bool by_ref;
    /* For the ops: a value that the iterator owns, and two words. */
    Value held;
    uint64_t position;
    void *data;
};

/* Over an object with CLASS_TRAVERSABLE, not yet rewound. NULL if it threw. */
Iterator *iterator_open(Object *traversable, bool by_ref);
/* Over the properties that `scope` sees of any object, as foreach goes: live, and with hooks. */
Iterator *iterator_open_properties(Object *object, Class *scope, bool by_ref);
/* For an iterator that has no references to give: false if it threw. */
bool iterator_check_by_value(bool by_ref);

static inline Object *iterator_object(Iterator *iterator)
{
    return OBJECT_OF_STATE(iterator);
}

static inline Iterator *iterator_of(Object *object)
{
    return NATIVE_STATE(Iterator, object);
}

static inline void iterator_close(Iterator *iterator)
{
    object_release(iterator_object(iterator));
}

/*
 * One turn of a foreach: rewinds the first time and advances after that, then fetches the owned value
 * and key, each unless its pointer is NULL. False at the end, or if it threw.
 */
bool iterator_step(Iterator *iterator, Value *value, Value *key);

/* Borrows the key and the value. Returns false to stop. */
typedef bool ElementVisitor(Value key, Value value, void *data);
/* Visits each element of an array or Traversable. False if it threw. */
bool iterable_each(Value iterable, ElementVisitor *visit, void *data);

static inline bool value_is_iterable(Value value)
{
    return value.type == TYPE_ARRAY ||
           (value.type == TYPE_OBJECT && object_class(value.object)->flags & CLASS_TRAVERSABLE);
}

/* The InternalIterator that getIterator() of a class with NativeClass.iterate returns. */
Value iterator_expose(Object *object);
