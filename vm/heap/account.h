/* What the parts of vm/heap share: slabs, large blocks and the figures kept about them. */
#pragma once

#include "base/vec.h"
#include "vm/heap/collector.h"
#include "vm/heap/heap.h"

enum {
    SLAB_SIZE = 2 << 20,
    HEAP_PAGE_SIZE = 8 << 10,
    PAGES_PER_SLAB = SLAB_SIZE / HEAP_PAGE_SIZE,
    PAGE_UNUSED = 255,
    COLLECTION_MIN_GROWTH = 8 << 20,
    SPARE_BIN_COUNT = 56, /* up to 32 MB */
};

/* Lies in the first page of a slab, which is aligned to its size. Each other page serves one size class. */
typedef struct Slab {
    struct Slab *next;
    uint32_t pages_reached; /* those from here on have not been used in this request */
    bool wants_huge_page;
    uint8_t page_classes[PAGES_PER_SLAB];
    uint16_t free_blocks[PAGES_PER_SLAB]; /* per page, during a trim */
} Slab;

typedef VEC(Counted *) BlockList;

typedef struct SpareBlocks {
    void *bins[SPARE_BIN_COUNT];
    size_t bytes;
    size_t returned_bytes; /* to malloc, since it was last purged */
} SpareBlocks;

typedef struct HeapAccount {
    Slab *slabs; /* newest first */
    void *unused_pages;
    HeapLink *large_blocks;
    HeapLink *malloc_refs; /* with KILN_MALLOC_HEAP */
    size_t usage;          /* pages in use, and large blocks */
    size_t reserved;       /* slabs, and large blocks */
    size_t peak_usage, peak_reserved;
    size_t limit;
    size_t grace;         /* allowed beyond the limit, to report that it was passed */
    uint32_t allocations; /* of pages and large blocks */
    BlockList garbage;    /* during a collection */
    BlockList postponed;  /* see destroy.c */
    bool is_freeing_postponed;
    double started_at;
    CollectorStatus collector;
    SpareBlocks spare;
} HeapAccount;

/* Shows every live reference. The visitor must not make or free one. */
void heap_each_ref(void (*visit)(Ref *ref, void *data), void *data);
/* Sets the next automatic collection `growth` bytes away, or nearer if the limit is. */
void heap_schedule_collection(size_t growth);
double heap_clock_seconds(void);

/* spare.c. Sizes are above HEAP_LARGEST_SMALL. */

/* What to ask malloc for, so that the block can be kept for any size that rounds alike. */
size_t spare_block_size(size_t size);
/* NULL if none is kept. */
void *spare_take(SpareBlocks *spare, size_t size);
/* Keeps or frees a block that was allocated for `size`. */
void spare_keep(SpareBlocks *spare, void *block, size_t size);
/* Frees blocks until at most `bytes` are kept. */
void spare_shrink(SpareBlocks *spare, size_t bytes);
/* Comes before asking malloc for `wanted` more bytes. */
void spare_give_way(HeapAccount *account, size_t wanted);

/* slab.c */

/* A page for the class, threaded into a list of free blocks. */
void *slab_take_page(HeapAccount *account, unsigned size_class);
void slabs_each_ref(const HeapAccount *account, void (*visit)(Ref *ref, void *data), void *data);
void slabs_release(HeapAccount *account);
