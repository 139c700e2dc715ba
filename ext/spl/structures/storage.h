/* The state of an SplObjectStorage, in which a MultipleIterator keeps its iterators too. */
#pragma once

#include "ext/spl/structures/storage.stub.h"
#include "ext/spl/support.h"

/* Both tables are keyed by the object's id, or by what an overriding getHash gives. */
typedef struct Storage {
    Array *objects; /* its internal pointer is the iterator's */
    Array *infos;   /* only those that are not null */
    Func *get_hash;
    int64_t index, flags;
} Storage;

static inline Storage *storage_of(Object *object)
{
    return NATIVE_STATE(Storage, object);
}

static inline Value storage_count(Object *self)
{
    return value_int(array_count(storage_of(self)->objects));
}

typedef void PairVisitor(Object *object, Value info, void *data);

/* Visits those that are there at the start, until something throws. */
void storage_each(Object *self, PairVisitor *visit, void *data);
