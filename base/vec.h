/*
 * Typed growable vectors. A zeroed vector is empty. Each one lives either in an arena, or, when
 * its pushes name no arena (NULL), in malloc memory that vec_free releases.
 */
#pragma once

#include "base/arena.h"

#include <stdlib.h>

#define VEC(Type) \
    struct { \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        uint32_t count; \
        uint32_t capacity; \
    }

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

#define vec_reserve(arena, vec, wanted) \
    do { \
        if (UNLIKELY((wanted) > (vec)->capacity)) \
            (vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, wanted, sizeof(*(vec)->items)); \
    } while (0)

#define vec_push(arena, vec, ...) \
    do { \
        __typeof__(*(vec)->items) pushed_item = __VA_ARGS__; \
        vec_reserve(arena, vec, (size_t)(vec)->count + 1); \
        (vec)->items[(vec)->count++] = pushed_item; \
    } while (0)

#define vec_last(vec) ((vec)->items[(vec)->count - 1])
#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

/* `item` points at each element in turn. The body must not grow the vector. */
#define vec_each(item, vec) \
    for (__typeof__((vec)->items + 0) item = (vec)->items; /* NOLINT(bugprone-macro-parentheses): a name */ \
         (item) && (item) < (vec)->items + (vec)->count; (item)++)
