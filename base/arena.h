/* A bump allocator whose blocks are all freed together. A zeroed Arena is ready for use. */
#pragma once

#include "base/base.h"

typedef struct Arena {
    char *next;
    char *end;
    struct ArenaChunk *chunks;
    size_t reserved_bytes;
} Arena;

void *arena_alloc_chunk(Arena *arena, size_t size) __attribute__((returns_nonnull));

/* Zeroed memory, aligned to 8 bytes. */
static inline __attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size)
{
    size = align_up(size, 8);
    if (UNLIKELY(size >= (size_t)(arena->end - arena->next)))
        return arena_alloc_chunk(arena, size);
    void *block = arena->next;
    arena->next += size;
    return memset(block, 0, size);
}

#define arena_new(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define arena_array(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

void *arena_copy(Arena *arena, const void *source, size_t size);
/* The copy is followed by a NUL. */
Span arena_copy_span(Arena *arena, Span text);
/* Frees every block and leaves the arena ready for use. */
void arena_free(Arena *arena);
