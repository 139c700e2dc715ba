/* Shared memory below 2 GB: one reserved region, handed out by a bump pointer and lists of freed blocks. */
#include "vm/heap/heap.h"

#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#define REGION_SIZE ((size_t)1 << 30)
#define LOW_LIMIT ((uintptr_t)1 << 31)
#define PLACEMENT_STEP ((uintptr_t)1 << 26)

/* Bins step by a granule up to LINEAR_LIMIT, and by powers of two from there. */
enum { GRANULE = 16, LINEAR_LIMIT = 1024, BIN_COUNT = LINEAR_LIMIT / GRANULE + 64 };

typedef uint64_t BinTag; /* before each block of low_alloc */

static struct {
    pthread_mutex_t lock;
    char *next, *end;
    void *bins[BIN_COUNT];
    size_t binned_bytes;
} region = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void reserve_region(void)
{
    for (uintptr_t hint = PLACEMENT_STEP; hint + REGION_SIZE < LOW_LIMIT; hint += PLACEMENT_STEP) {
        char *start = mmap(low_address((LowPointer)hint), REGION_SIZE, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (start == MAP_FAILED)
            continue;
        if ((uintptr_t)start + REGION_SIZE < LOW_LIMIT) {
            region.next = start;
            region.end = start + REGION_SIZE;
            return;
        }
        munmap(start, REGION_SIZE);
    }
    panic("cannot reserve 1 GB of address space below 2 GB");
}

/* The leak checker looks for pointers only in mappings that it is told of, and reads all of each. */
static void show_to_leak_checker(const char *used_end)
{
#ifdef __SANITIZE_ADDRESS__
    enum { STEP = 1 << 20 };
    static size_t shown;
    for (const char *start = region.end - REGION_SIZE; start + shown < used_end; shown += STEP)
        __lsan_register_root_region(start + shown, STEP);
#endif
}

/* Leaves at least `margin` bytes of the region, or else gives NULL. The lock is held. */
static char *bump(size_t size, size_t margin)
{
    if (!region.next)
        reserve_region();
    if ((size_t)(region.end - region.next) < size + margin)
        return NULL;
    region.next += size;
    show_to_leak_checker(region.next);
    return region.next - size;
}

static unsigned bin_for(size_t size)
{
    if (size <= LINEAR_LIMIT)
        return (unsigned)(align_up(size, GRANULE) / GRANULE);
    return LINEAR_LIMIT / GRANULE + 64 - (unsigned)__builtin_clzll(size - 1);
}

static size_t bin_size(unsigned bin)
{
    return bin <= LINEAR_LIMIT / GRANULE ? (size_t)bin * GRANULE
                                         : (size_t)1 << (bin - LINEAR_LIMIT / GRANULE);
}

/* A zeroed block; NULL if there is no freed one and a new one would not leave `margin` bytes. */
static char *take_block(unsigned bin, size_t margin)
{
    size_t size = bin_size(bin);
    pthread_mutex_lock(&region.lock);
    char *block = region.bins[bin];
    if (block) {
        ASAN_UNPOISON_MEMORY_REGION(block, size);
        region.bins[bin] = *(void **)block;
        region.binned_bytes -= size;
        memset(block, 0, size);
    } else {
        block = bump(size, margin);
    }
    pthread_mutex_unlock(&region.lock);
    return block;
}

static void give_back_block(unsigned bin, void *block)
{
    pthread_mutex_lock(&region.lock);
    *(void **)block = region.bins[bin];
    region.bins[bin] = block;
    region.binned_bytes += bin_size(bin);
    ASAN_POISON_MEMORY_REGION(block, bin_size(bin));
    pthread_mutex_unlock(&region.lock);
}

void *low_alloc(size_t size)
{
    unsigned bin = bin_for(size + GRANULE);
    char *start = take_block(bin, 0);
    if (!start)
        panic("out of low memory: too many classes and functions");
    ((BinTag *)(start + GRANULE))[-1] = bin;
    return start + GRANULE;
}

void low_free(void *block)
{
    if (block)
        give_back_block((unsigned)((BinTag *)block)[-1], (char *)block - GRANULE);
}

/* Freed blocks may be of the wrong sizes, so they can make up for only half of the margin. */
bool low_memory_is_short(void)
{
    enum { MARGIN = REGION_SIZE / 8 };
    pthread_mutex_lock(&region.lock);
    size_t left = (size_t)(region.end - region.next) + MIN(region.binned_bytes, (size_t)MARGIN / 2);
    bool is_short = region.next && left < MARGIN;
    pthread_mutex_unlock(&region.lock);
    return is_short;
}

void *low_alloc_preferred(size_t size)
{
    void *block = size <= LINEAR_LIMIT ? take_block(bin_for(size), REGION_SIZE / 2) : NULL;
    if (block)
        return block;
    block = checked_calloc(1, size);
#ifdef __SANITIZE_ADDRESS__
    __lsan_ignore_object(block); /* its owner may keep the address under a tag */
#endif
    return block;
}

void low_free_preferred(void *block, size_t size)
{
    if ((uintptr_t)region.end - (uintptr_t)block - 1 < REGION_SIZE)
        give_back_block(bin_for(size), block);
    else
        free(block);
}
