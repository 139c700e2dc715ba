/*
 * Iterators that keep their place while the array is written to, grown, copied or converted, as
 * foreach by reference needs. One does not own its array; each use names the array's owner.
 */
#pragma once

#include "vm/array/array.h"
#include "vm/value/resource.h"

typedef struct LiveIterator {
    HeapLink link;          /* in request->heap.array_iterators */
    Array *array;           /* NULL once that is freed */
    ArrayPosition position; /* its user may set this after live_iterator_sync */
    /* Its twins in copies of the array, until the next use shows which one the owner kept. */
    struct LiveIterator *next_twin;
} LiveIterator;

/* Separates the array. */
LiveIterator *live_iterator_new(Array **array, ArrayPosition position);
void live_iterator_free(LiveIterator *iterator);
/*
 * Separates the array and returns the iterator's position in it, which may be a gap or the end. If the
 * owner now holds an unrelated array, the iterator starts again at that one's internal pointer.
 */
ArrayPosition live_iterator_sync(LiveIterator *iterator, Array **array);
/* Syncs and steps over the next element, which it returns with its key; NULL at the end. */
Value *live_iterator_next(LiveIterator *iterator, Array **array, ArrayKey *key);

/* `to`, which is sole-owned, is about to replace `from`: iterators go on in it at the same positions. */
void live_iterators_transfer(const Array *from, Array *to);

/* Takes the iterator into a hidden RESOURCE, so that a frame slot can own it. */
Value live_iterator_wrap(LiveIterator *iterator);

static inline LiveIterator *live_iterator_of(Value wrapped)
{
    return wrapped.resource->data;
}
