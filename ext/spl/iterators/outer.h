/* IteratorIterator and its subclasses, which wrap one iterator and keep a copy of its current element. */
#pragma once

#include "ext/spl/iterators/outer.stub.h"
#include "ext/spl/support.h"

typedef struct Outer {
    bool is_constructed;
    Value inner;
    Iterator *cursor;   /* over `inner`; NULL only in an AppendIterator */
    Value current, key; /* UNDEF at the end */
    int64_t position;

    /* For subclasses. */
    Func *accept; /* of a filter, once it has been needed */
    Callable callback;
    Iterator *appended; /* over an ArrayIterator of iterators */
    int64_t offset, limit;
    int64_t flags, mode, preg_flags;
    Value pattern;
    Value text, children; /* belong to the current element */
    Value cache;
} Outer;

/* These give NULL if they threw: for an object that is not yet constructed, or is already. */
Outer *outer_of(Object *self);
Outer *outer_construct(Object *self, Object *inner);

void outer_rewind(Outer *outer);
/* Copies the inner iterator's element; false if it has none. */
bool outer_fetch(Outer *outer);
/* Moves the inner iterator on, and keeps the copy. */
void outer_advance(Outer *outer);
/* An instance of the object's own class, over the inner iterator's children, which go into args[0]. */
Value outer_wrap_children(Object *self, Value *args, uint32_t argc);
/* An owned iterator from an IteratorAggregate; THROWN if it is none. */
Value iterator_from_aggregate(Object *aggregate, const Class *cls);
Value throw_invalid_state(void);
