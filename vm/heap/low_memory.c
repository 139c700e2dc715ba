/* Shared memory below 2 GB: one reserved region, handed out by a bump pointer and lists of freed blocks. */
#include "vm/heap/heap.h"

#include <pthread.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#define REGION_SIZE ((size_t)1 << 30)
#define LOW_LIMIT ((uintptr_t)1 << 31)
#define PLACEMENT_STEP ((uintptr_t)1 << 26)

/* Bins step by a granule up to LINEAR_LIMIT, and by powers of two from there. */
enum { GRANULE = 16, LINEAR_LIMIT = 1024, BIN_COUNT = LINEAR_LIMIT / GRANULE + 64 };

typedef uint64_t BinTag; /* before each block that can be freed */

static struct {
    pthread_mutex_t lock;
    char *next, *end;
    void *bins[BIN_COUNT];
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

/* Rounds *size up to that of its bin. */
static unsigned bin_for(size_t *size)
{
    *size = align_up(*size, GRANULE);
    if (*size <= LINEAR_LIMIT)
        return (unsigned)(*size / GRANULE);
    unsigned bits = 64 - (unsigned)__builtin_clzll(*size - 1);
    *size = (size_t)1 << bits;
    return LINEAR_LIMIT / GRANULE + bits;
}

void *low_alloc(size_t size)
{
    size_t total = size + GRANULE;
    unsigned bin = bin_for(&total);
    pthread_mutex_lock(&region.lock);
    char *reused = region.bins[bin];
    if (reused)
        region.bins[bin] = *(void **)reused;
    char *start = reused ? memset(reused, 0, total) : bump(total, 0);
    pthread_mutex_unlock(&region.lock);
    if (!start)
        panic("out of low memory: too many classes and functions");
    ((BinTag *)(start + GRANULE))[-1] = bin;
    return start + GRANULE;
}

bool low_memory_is_short(void)
{
    pthread_mutex_lock(&region.lock);
    bool is_short = region.next && (size_t)(region.end - region.next) < REGION_SIZE / 8;
    pthread_mutex_unlock(&region.lock);
    return is_short;
}

void low_free(void *block)
{
    if (!block)
        return;
    BinTag bin = ((BinTag *)block)[-1];
    void **start = (void **)((char *)block - GRANULE);
    pthread_mutex_lock(&region.lock);
    *start = region.bins[bin];
    region.bins[bin] = start;
    pthread_mutex_unlock(&region.lock);
}

void *low_alloc_preferred(size_t size)
{
    void *block = NULL;
    if (size <= LINEAR_LIMIT) {
        pthread_mutex_lock(&region.lock);
        block = bump(align_up(size, GRANULE), REGION_SIZE / 2);
        pthread_mutex_unlock(&region.lock);
    }
    if (block)
        return block;
    block = checked_calloc(1, size);
#ifdef __SANITIZE_ADDRESS__
    __lsan_ignore_object(block); /* it is permanent, and its owner may keep the address under a tag */
#endif
    return block;
}
