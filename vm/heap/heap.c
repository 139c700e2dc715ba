/* The slow paths of allocation, large blocks, and the accounting of both against memory_limit. */
#include "vm/heap/account.h"
#include "vm/request/diagnostics.h"

#include <jemalloc/jemalloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

/* By default jemalloc purges a block above 8 MB as it is freed, and each reuse faults its pages in again. */
__attribute__((visibility("default"))) const char *malloc_conf = "oversize_threshold:0";

// clang-format off
const uint16_t heap_class_sizes[HEAP_SIZE_CLASS_COUNT] = {
    sizeof(Ref), 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128,
    144, 160, 176, 192, 208, 224, 240, 256,
    320, 384, 448, 512, 640, 768, 896, 1024, 1280, 1536, 1792, 2048,
};

const uint8_t heap_class_of_words[HEAP_LARGEST_SMALL / 8 + 1] = {
    1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
    17, 17, 18, 18, 19, 19, 20, 20, 21, 21, 22, 22, 23, 23, 24, 24,
    [33 ... 40] = 25, [41 ... 48] = 26, [49 ... 56] = 27, [57 ... 64] = 28,
    [65 ... 80] = 29, [81 ... 96] = 30, [97 ... 112] = 31, [113 ... 128] = 32,
    [129 ... 160] = 33, [161 ... 192] = 34, [193 ... 224] = 35, [225 ... 256] = 36,
};
// clang-format on

enum { EXHAUSTION_GRACE = 1 << 20, LARGEST_COPIED = 4 << 20 };

uint32_t heap_failing_allocation;

static LargeHeader *header_of(const void *block)
{
    return (LargeHeader *)block - 1;
}

static bool would_pass_limit(const HeapAccount *account, size_t extra)
{
    size_t total;
    return __builtin_add_overflow(account->usage, extra, &total) ||
           (total > account->limit && total - account->limit > account->grace);
}

static void count_allocation(HeapAccount *account)
{
    if (UNLIKELY(heap_failing_allocation) && ++account->allocations == heap_failing_allocation)
        account->limit = account->usage;
}

static void note_growth(HeapAccount *account)
{
    account->peak_usage = MAX(account->peak_usage, account->usage);
    account->peak_reserved = MAX(account->peak_reserved, account->reserved);
    if (UNLIKELY(account->usage > account->collector.threshold))
        request_interrupt(request, INTERRUPT_COLLECT);
    if (UNLIKELY(would_pass_limit(account, 0)))
        request_interrupt(request, INTERRUPT_MEMORY);
}

_Noreturn void heap_exhausted(size_t wanted)
{
    HeapAccount *account = request->heap.account;
    account->grace = MAX(account->usage, account->limit) - account->limit + EXHAUSTION_GRACE;
    raise_fatal("Allowed memory size of %zu bytes exhausted (tried to allocate %zu bytes)", account->limit,
                wanted);
}

static COLD _Noreturn void system_exhausted(size_t wanted)
{
    raise_fatal("Out of memory (allocated %zu bytes) (tried to allocate %zu bytes)", heap_usage(true),
                wanted);
}

static void admit_large(HeapAccount *account, size_t extra, size_t wanted)
{
    count_allocation(account);
    if (UNLIKELY(would_pass_limit(account, extra))) {
        heap_trim();
        if (would_pass_limit(account, extra))
            heap_exhausted(wanted);
    }
    if (UNLIKELY(wanted > PTRDIFF_MAX / 2))
        system_exhausted(wanted);
}

static void advise_huge_pages(LargeHeader *header, size_t size)
{
    if (size < 2 * (size_t)SLAB_SIZE)
        return;
    size_t skipped = align_up((uintptr_t)header, SLAB_SIZE) - (uintptr_t)header;
    madvise((char *)header + skipped, (size - skipped) & ~(size_t)(SLAB_SIZE - 1), MADV_HUGEPAGE);
}

/* What rounding up adds is free to use, but on a big block it would eat into the limit. */
static size_t size_with_header(size_t size)
{
    size_t total = sizeof(LargeHeader) + align_up(size, 8);
    return total < SLAB_SIZE / 8 ? spare_block_size(total) : total;
}

static void *adopt_large(HeapAccount *account, HeapLink **list, LargeHeader *header, size_t total)
{
    header->size = total;
    header->dropped = 0;
    heap_link_insert(list, &header->link);
    account->usage += header->size;
    account->reserved += header->size;
    note_growth(account);
    return header + 1;
}

static LargeHeader *malloc_block_of(LargeHeader *header)
{
    return (LargeHeader *)((char *)header - header->dropped);
}

static void disown_large(HeapAccount *account, LargeHeader *header)
{
    heap_link_remove(&header->link);
    account->usage -= header->size;
    account->reserved -= header->size;
}

static LargeHeader *obtain_large(HeapAccount *account, size_t total)
{
    LargeHeader *header = spare_take(&account->spare, total);
    if (header)
        return header;
    spare_give_way(account, total);
    header = malloc(spare_block_size(total));
    if (header)
        advise_huge_pages(header, total);
    return header;
}

void *heap_alloc_large(size_t size)
{
    HeapAccount *account = request->heap.account;
    admit_large(account, size, size);
    size_t total = size_with_header(MAX(size, (size_t)HEAP_LARGEST_SMALL));
    LargeHeader *header = obtain_large(account, total);
    if (!header)
        system_exhausted(size);
    return adopt_large(account, &account->large_blocks, header, total);
}

void heap_free_large(void *block)
{
    HeapAccount *account = request->heap.account;
    LargeHeader *header = header_of(block);
    disown_large(account, header);
    spare_keep(&account->spare, malloc_block_of(header), header->size);
}

void *heap_drop_from_large(void *block, size_t kept, size_t dropped)
{
    LargeHeader *header = header_of(block);
    heap_link_remove(&header->link);
    header = memmove((char *)header + dropped, header, sizeof(LargeHeader) + kept);
    header->dropped += dropped;
    heap_link_insert(&request->heap.account->large_blocks, &header->link);
    return header + 1;
}

/* Only a really big block is worth malloc's attempt to resize it where it lies. NULL if memory ran out. */
static LargeHeader *move_large(HeapAccount *account, LargeHeader *header, size_t kept, size_t total)
{
    if (spare_block_size(total) == spare_block_size(header->size))
        return header;
    if (MAX(total, header->size) > LARGEST_COPIED) {
        spare_give_way(account, total);
        LargeHeader *resized = realloc(header, spare_block_size(total));
        if (resized)
            advise_huge_pages(resized, total);
        return resized;
    }
    LargeHeader *moved = obtain_large(account, total);
    if (moved) {
        memcpy(moved + 1, header + 1, kept);
        spare_keep(&account->spare, header, header->size);
    }
    return moved;
}

static void *realloc_large(void *block, size_t kept, size_t size)
{
    HeapAccount *account = request->heap.account;
    LargeHeader *header = header_of(block);
    size_t room = header->size - sizeof(LargeHeader);
    if (size > room)
        admit_large(account, size - room, size);
    disown_large(account, header);
    if (header->dropped)
        header = memmove(malloc_block_of(header), header, sizeof(LargeHeader) + kept);
    size_t total = size_with_header(size);
    LargeHeader *moved = move_large(account, header, MIN(kept, size), total);
    if (moved)
        return adopt_large(account, &account->large_blocks, moved, total);
    adopt_large(account, &account->large_blocks, header, header->size);
    system_exhausted(size);
}

#ifdef KILN_MALLOC_HEAP

void *heap_refill(unsigned size_class)
{
    HeapAccount *account = request->heap.account;
    count_allocation(account);
    size_t total = sizeof(LargeHeader) + heap_class_sizes[size_class];
    return adopt_large(account, size_class == HEAP_REF_CLASS ? &account->malloc_refs : &account->large_blocks,
                       checked_malloc(total), total);
}

void heap_release_small(void *block, unsigned size_class)
{
    assert(heap_large_size(block) >= heap_class_sizes[size_class]);
    heap_free_large(block);
}

#else

void *heap_refill(unsigned size_class)
{
    HeapState *heap = &request->heap;
    count_allocation(heap->account);
    void **block = slab_take_page(heap->account, size_class);
    heap->free_lists[size_class] = *block;
    note_growth(heap->account);
    return block;
}

void heap_release_small(void *block, unsigned size_class)
{
    heap_free_small(block, size_class);
}

#endif

void heap_each_ref(void (*visit)(Ref *ref, void *data), void *data)
{
    const HeapAccount *account = request->heap.account;
    slabs_each_ref(account, visit, data);
    for (HeapLink *link = account->malloc_refs; link; link = link->next)
        visit((Ref *)(CONTAINER_OF(link, LargeHeader, link) + 1), data);
}

void *heap_realloc(void *block, size_t old_size, size_t new_size)
{
    if (!block)
        return heap_alloc(new_size);
    if (MIN(old_size, new_size) > HEAP_LARGEST_SMALL)
        return realloc_large(block, old_size, new_size);
    if (MAX(old_size, new_size) <= HEAP_LARGEST_SMALL &&
        heap_size_class(old_size) == heap_size_class(new_size))
        return block;
    void *moved = memcpy(heap_alloc(new_size), block, MIN(old_size, new_size));
    heap_free(block, old_size);
    return moved;
}

void *counted_resize(Counted *block, size_t kept, size_t size)
{
    if (block->size_class == HEAP_LARGE_CLASS && size > HEAP_LARGEST_SMALL)
        return realloc_large(block, kept, size);
    Counted *moved = counted_alloc(block->kind, size);
    uint8_t size_class = moved->size_class;
    memcpy(moved, block, kept);
    moved->size_class = size_class;
    counted_free(block);
    return moved;
}

size_t heap_checked_size(size_t count, size_t size, size_t extra)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || __builtin_add_overflow(total, extra, &total))
        raise_fatal("Possible integer overflow in memory allocation (%zu * %zu + %zu)", count, size, extra);
    return total;
}

double heap_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void heap_start(void)
{
    HeapAccount *account = checked_calloc(1, sizeof(HeapAccount));
    account->limit = SIZE_MAX;
    account->started_at = heap_clock_seconds();
    request->heap = (HeapState){.account = account};
    heap_schedule_collection(COLLECTION_MIN_GROWTH);
}

void heap_expect_short_life(void)
{
    heap_schedule_collection(2 * (size_t)COLLECTION_MIN_GROWTH);
}

void heap_stop(void)
{
    HeapAccount *account = request->heap.account;
    HeapLink *lists[] = {account->large_blocks, account->malloc_refs};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (HeapLink *link = lists[i], *next; link; link = next) {
            next = link->next;
            free(malloc_block_of(CONTAINER_OF(link, LargeHeader, link)));
        }
    }
    spare_shrink(&account->spare, 0);
    slabs_release(account);
    vec_free(&account->postponed);
    vec_free(&account->garbage);
    free(account);
    request->heap = (HeapState){0};
}

/* A large block cannot wait for a collection, so garbage should be gone well before the limit. */
void heap_schedule_collection(size_t growth)
{
    HeapAccount *account = request->heap.account;
    size_t room = account->limit - MIN(account->usage, account->limit);
    account->collector.threshold = account->usage + MIN(growth, MAX(room / 2, account->limit / 8));
}

bool heap_set_limit(size_t bytes)
{
    HeapAccount *account = request->heap.account;
    if (account->usage > bytes)
        heap_trim();
    if (account->usage > bytes)
        return false;
    account->limit = bytes;
    account->grace = 0;
    heap_schedule_collection(MAX(account->collector.threshold, account->usage) - account->usage);
    return true;
}

size_t heap_limit(void)
{
    return request->heap.account->limit;
}

size_t heap_affordable(size_t wanted, size_t item_size)
{
    const HeapAccount *account = request->heap.account;
    size_t room = account->limit - MIN(account->usage, account->limit);
    return MIN(wanted, MAX(room / 2 / item_size, wanted / 16));
}

size_t heap_usage(bool real)
{
    const HeapAccount *account = request->heap.account;
    return real ? account->reserved : account->usage;
}

size_t heap_peak_usage(bool real)
{
    const HeapAccount *account = request->heap.account;
    return real ? account->peak_reserved : account->peak_usage;
}

void heap_reset_peak(void)
{
    HeapAccount *account = request->heap.account;
    account->peak_usage = account->usage;
    account->peak_reserved = account->reserved;
}

void heap_serve_overrun(void)
{
    HeapAccount *account = request->heap.account;
    if (!would_pass_limit(account, 0))
        return;
    collector_serve_interrupt();
    heap_trim();
    if (would_pass_limit(account, 0))
        heap_exhausted(HEAP_PAGE_SIZE);
}

void heap_purge_free_pages(void)
{
#ifndef __SANITIZE_THREAD__ /* whose malloc is in use, and which misreads jemalloc's locks */
    _Static_assert(MALLCTL_ARENAS_ALL == 4096, "the number in the name below");
    mallctl("thread.tcache.flush", NULL, NULL, NULL, 0);
    mallctl("arena.4096.purge", NULL, NULL, NULL, 0);
#endif
}
