/*
 * The request heap: size-class free lists over slabs, dropped whole when the request ends.
 *
 * Blocks are aligned to 8 bytes. No allocation returns NULL or runs PHP code. A small block that
 * passes memory_limit interrupts the next poll; a large one ends the request at once.
 */
#pragma once

#include "vm/request/request.h"

enum {
    HEAP_LARGEST_SMALL = 2048,
    HEAP_REF_CLASS = 0,     /* only Refs, so that the collector can walk them; a free one holds UNDEF */
    HEAP_LARGE_CLASS = 255, /* in a Counted header: the block belongs to no size class */
};

extern const uint16_t heap_class_sizes[HEAP_SIZE_CLASS_COUNT];
extern const uint8_t heap_class_of_words[HEAP_LARGEST_SMALL / 8 + 1];

/* The size class that serves `size` bytes, which is at most HEAP_LARGEST_SMALL. */
ALWAYS_INLINE unsigned heap_size_class(size_t size)
{
    if (__builtin_constant_p(size) && size > 0 && size <= 128)
        return (unsigned)(size + 7) / 8;
    return heap_class_of_words[(size + 7) / 8];
}

/* A block of a class whose free list is empty. Never raises: an overrun interrupts the next poll. */
void *heap_refill(unsigned size_class) __attribute__((returns_nonnull));
/* heap_free_small out of line, which compiled code must call with KILN_MALLOC_HEAP. */
void heap_release_small(void *block, unsigned size_class);
void *heap_alloc_large(size_t size) __attribute__((returns_nonnull));
void heap_free_large(void *block);

/* Precedes a block that comes straight from malloc. */
typedef struct LargeHeader {
    _Alignas(16) HeapLink link;
    size_t size;    /* with this header, and what was dropped */
    size_t dropped; /* how far this header lies into malloc's block */
} LargeHeader;

/* The bytes that a large block can hold, which may be more than were asked for. */
static inline size_t heap_large_size(const void *block)
{
    const LargeHeader *header = (const LargeHeader *)block - 1;
    return header->size - header->dropped - sizeof(LargeHeader);
}

/* Cuts out `dropped` bytes, a multiple of 16, after the first `kept`, by moving those. The rest stays put. */
void *heap_drop_from_large(void *block, size_t kept, size_t dropped) __attribute__((returns_nonnull));

/* Compiled code inlines these two: a pop from, and a push on, request->heap.free_lists[size_class]. */
ALWAYS_INLINE void *heap_alloc_small(unsigned size_class)
{
    void **list = &request->heap.free_lists[size_class];
    void **block = *list;
    if (UNLIKELY(!block))
        return heap_refill(size_class);
    *list = *block;
    __builtin_prefetch(
        *block); /* in time a list leads all over the heap, and each pop would wait for memory */
    return block;
}

ALWAYS_INLINE void heap_free_small(void *block, unsigned size_class)
{
#ifdef KILN_MALLOC_HEAP
    heap_release_small(block, size_class);
#else
    void **list = &request->heap.free_lists[size_class];
    *(void **)block = *list;
    *list = block;
#endif
}

/* A free names the allocated size. */
static inline void *heap_alloc(size_t size)
{
    return LIKELY(size <= HEAP_LARGEST_SMALL) ? heap_alloc_small(heap_size_class(size))
                                              : heap_alloc_large(size);
}

static inline void heap_free(void *block, size_t size)
{
    if (LIKELY(size <= HEAP_LARGEST_SMALL))
        heap_free_small(block, heap_size_class(size));
    else
        heap_free_large(block);
}

static inline void *heap_alloc_zeroed(size_t size)
{
    return memset(heap_alloc(size), 0, size);
}

/* `block` may be NULL. */
void *heap_realloc(void *block, size_t old_size, size_t new_size);
/* count * size + extra; an overflow ends the request with PHP's fatal error. */
size_t heap_checked_size(size_t count, size_t size, size_t extra);

/* The header of a new block as one word, so that it takes one store. */
ALWAYS_INLINE uint64_t counted_header_bits(HeapKind kind, unsigned size_class)
{
    return 1 | (uint64_t)kind << 32 | (uint64_t)size_class << 40;
}

/* A block that starts with a Counted header, with a count of 1 and no flags. */
ALWAYS_INLINE void *counted_alloc(HeapKind kind, size_t size)
{
    bool is_small = LIKELY(size <= HEAP_LARGEST_SMALL);
    unsigned size_class = is_small ? heap_size_class(size) : HEAP_LARGE_CLASS;
    uint64_t *block = is_small ? heap_alloc_small(size_class) : heap_alloc_large(size);
    *block = counted_header_bits(kind, size_class);
    return block;
}

/* Frees the block alone, not what it owns. */
ALWAYS_INLINE void counted_free(Counted *block)
{
    if (LIKELY(block->size_class != HEAP_LARGE_CLASS))
        heap_free_small(block, block->size_class);
    else
        heap_free_large(block);
}

/* The bytes that a block from counted_alloc can hold. */
static inline size_t counted_size(const Counted *block)
{
    return LIKELY(block->size_class != HEAP_LARGE_CLASS) ? heap_class_sizes[block->size_class]
                                                         : heap_large_size(block);
}

/* Moves such a block to one of `size` bytes, keeping its first `kept` bytes. */
void *counted_resize(Counted *block, size_t kept, size_t size) __attribute__((returns_nonnull));

/* counted_destroy for an array or reference that an array held; it bounds the recursion. */
void counted_destroy_nested(Counted *block);

/* The life of the current request's heap. It starts without a limit, and stopping frees every block. */
void heap_start(void);
void heap_stop(void);
/* Puts off the first collection, since the heap will soon be dropped whole. */
void heap_expect_short_life(void);
/* Gives back the slabs that this thread keeps between requests. */
void heap_thread_exit(void);

/* For tests, if set: memory_limit is reached at this page or large block of each request. */
extern uint32_t heap_failing_allocation;

/* SIZE_MAX for none. False, and no change, if more than that is in use. */
bool heap_set_limit(size_t bytes);
size_t heap_limit(void);
/* How much spare room a big block should take as it grows: `wanted` items, or fewer near the limit. */
size_t heap_affordable(size_t wanted, size_t item_size);
/* As memory_get_usage: `real` counts whole slabs. */
size_t heap_usage(bool real);
/* Gives the system what malloc holds free. It does so by itself only on threads that keep allocating. */
void heap_purge_free_pages(void);
size_t heap_peak_usage(bool real);
void heap_reset_peak(void);
/* Makes pages that hold only free blocks available to every size class; returns their bytes. */
size_t heap_trim(void);
/* Serves INTERRUPT_MEMORY: collects and trims, and ends the request if it is still past its limit. */
void heap_serve_overrun(void);
/* Ends the request with PHP's "Allowed memory size exhausted". */
_Noreturn void heap_exhausted(size_t wanted);

/* Zeroed, shared memory below 2 GB that outlives requests; see LowPointer. Thread-safe. */
void *low_alloc(size_t size) __attribute__((returns_nonnull));
void low_free(void *block);
/* Whether so little is left that no more code should be loaded. */
bool low_memory_is_short(void);
/* For what can live anywhere and knows its own size: low memory while there is plenty, otherwise malloc's. */
void *low_alloc_preferred(size_t size) __attribute__((returns_nonnull));
void low_free_preferred(void *block, size_t size);
