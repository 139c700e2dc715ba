/* The request heap: size-class free lists over slabs, dropped whole when the request ends. */
#pragma once

#include "vm/request/request.h"

/* The size class that serves `size` bytes, which is at most HEAP_LARGEST_SMALL. */
static inline unsigned heap_size_class(size_t size);

/* Compiled code inlines these two: a pop from, and a push on, request->heap.free_lists[size_class]. */
static inline void *heap_alloc_small(unsigned size_class);
static inline void heap_free_small(void *block, unsigned size_class);

/* Never NULL: past memory_limit a request ends in a fatal error. A free names the allocated size. */
static inline void *heap_alloc(size_t size);
static inline void heap_free(void *block, size_t size);
void *heap_realloc(void *block, size_t old_size, size_t new_size);

/* Zeroed, shared memory below 2 GB that outlives requests; see LowPointer. Thread-safe. */
void *low_alloc(size_t size);
void low_free(void *block);
