#include "base/vec.h"

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t item_size)
{
    size_t old_size = *capacity * item_size;
    size_t count = MAX(MAX(wanted, (size_t)*capacity * 2), 4);
    if (count > UINT32_MAX)
        panic("a vector of %zu items is too long", wanted);
    *capacity = (uint32_t)count;
    if (!arena)
        return checked_realloc(items, count * item_size);
    void *grown = arena_alloc(arena, count * item_size);
    return old_size ? memcpy(grown, items, old_size) : grown;
}
