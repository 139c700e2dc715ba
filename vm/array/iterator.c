/*
 * Live iterators are few, so one list holds those of all arrays, and a flag on an array says when
 * to search it. The flag may outlast them; the next search clears it.
 */
#include "vm/array/iterator.h"

#include "vm/array/storage.h"

static LiveIterator *next_on(const Array *array, HeapLink *link)
{
    for (; link; link = link->next) {
        LiveIterator *iterator = CONTAINER_OF(link, LiveIterator, link);
        if (iterator->array == array)
            return iterator;
    }
    return NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `iterator` is a name
#define iterators_each(iterator, array) \
    for (LiveIterator *iterator = next_on(array, request->heap.array_iterators); iterator; \
         iterator = next_on(array, iterator->link.next))
// NOLINTEND(bugprone-macro-parentheses)

static void attach(LiveIterator *iterator, Array *array)
{
    iterator->array = array;
    if (array)
        array->header.flags |= ARRAY_HAS_ITERATORS;
}

static LiveIterator *register_iterator(Array *array, ArrayPosition position)
{
    LiveIterator *iterator = heap_alloc(sizeof(LiveIterator));
    *iterator = (LiveIterator){.position = position};
    heap_link_insert(&request->heap.array_iterators, &iterator->link);
    attach(iterator, array);
    return iterator;
}

LiveIterator *live_iterator_new(Array **array, ArrayPosition position)
{
    return register_iterator(array_separate(array), position);
}

void live_iterator_free(LiveIterator *iterator)
{
    for (LiveIterator *twin; iterator; iterator = twin) {
        twin = iterator->next_twin;
        heap_link_remove(&iterator->link);
        if (iterator->array && !next_on(iterator->array, request->heap.array_iterators))
            iterator->array->header.flags &= (uint8_t)~ARRAY_HAS_ITERATORS;
        heap_free(iterator, sizeof(LiveIterator));
    }
}

ArrayPosition live_iterator_sync(LiveIterator *iterator, Array **array)
{
    Array *current = array_separate(array);
    if (LIKELY(iterator->array == current && !iterator->next_twin))
        return iterator->position;
    const LiveIterator *match = iterator;
    while (match && match->array != current)
        match = match->next_twin;
    iterator->position = match ? match->position : current->cursor;
    attach(iterator, current);
    live_iterator_free(iterator->next_twin);
    iterator->next_twin = NULL;
    return iterator->position;
}

Value *live_iterator_next(LiveIterator *iterator, Array **array, ArrayKey *key)
{
    ArrayPosition position = live_iterator_sync(iterator, array);
    position = array_seek(*array, position);
    if (position >= array_end(*array))
        return NULL;
    iterator->position = position + 1;
    *key = array_key_at(*array, position);
    return array_value_at(*array, position);
}

static void close_wrapped(Resource *resource)
{
    live_iterator_free(resource->data);
}

Value live_iterator_wrap(LiveIterator *iterator)
{
    static const ResourceKind kind = {"array iterator", close_wrapped, .is_unlisted = true};
    return value_resource(resource_new_hidden(&kind, iterator));
}

void live_iterators_transfer(const Array *from, Array *to)
{
    if (array_has_iterators(from))
        iterators_follow_copy(from, to);
}

void iterators_follow_move(const Array *from, Array *to)
{
    iterators_each(iterator, from)
        attach(iterator, to);
}

/* A twin whose copy is gone serves again, so that copying in a loop does not lengthen the list. */
void iterators_follow_copy(const Array *original, Array *copy)
{
    iterators_each(iterator, original) {
        LiveIterator *twin = iterator->next_twin;
        if (!twin || twin->array) {
            twin = register_iterator(NULL, 0);
            twin->next_twin = iterator->next_twin;
            iterator->next_twin = twin;
        }
        twin->position = iterator->position;
        attach(twin, copy);
    }
}

void iterators_follow_compaction(const Array *array)
{
    iterators_each(iterator, array)
        iterator->position = array_index_of_position(array, iterator->position);
}

void iterators_follow_splice(const Array *array, uint32_t offset, uint32_t removed, uint32_t inserted)
{
    iterators_each(iterator, array) {
        if (iterator->position >= offset)
            iterator->position = MAX(iterator->position, offset + removed) - removed + inserted;
    }
}

void iterators_clamp(const Array *array, ArrayPosition end)
{
    iterators_each(iterator, array)
        iterator->position = MIN(iterator->position, end);
}
