#include "base/arena.h"

#include <stdlib.h>

enum { SMALLEST_CHUNK = 1024, LARGEST_CHUNK = 64 * 1024 };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    char bytes[];
} ArenaChunk;

void *arena_alloc_chunk(Arena *arena, size_t size)
{
    size_t usual = MIN(MAX(arena->reserved_bytes, SMALLEST_CHUNK), LARGEST_CHUNK) - sizeof(ArenaChunk);
    /* A large block gets a chunk of its own, so that the current chunk's rest stays in use. */
    bool is_large = size > usual / 2;
    size_t capacity = is_large ? size : usual;
    ArenaChunk *chunk = checked_malloc(sizeof(ArenaChunk) + capacity);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->reserved_bytes += sizeof(ArenaChunk) + capacity;
    if (!is_large) {
        arena->next = chunk->bytes + size;
        arena->end = chunk->bytes + capacity;
    }
    return memset(chunk->bytes, 0, size);
}

void *arena_copy(Arena *arena, const void *source, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, source, size) : copy;
}

Span arena_copy_span(Arena *arena, Span text)
{
    char *copy = arena_alloc(arena, text.length + 1);
    if (text.length)
        memcpy(copy, text.data, text.length);
    return (Span){copy, text.length};
}

void arena_free(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    *arena = (Arena){0};
}
