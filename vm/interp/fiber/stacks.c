/* The pool of fiber stacks. Mapping one and faulting its first pages in costs more than most fibers do. */
#include "vm/interp/fiber/context.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

enum { USUAL_SIZE = 256 << 20, KEPT_COMMITTED = 512 << 10, POOL_CAPACITY = 64 };

static struct {
    pthread_mutex_t lock;
    char *stacks[POOL_CAPACITY];
    size_t count;
} pool = {PTHREAD_MUTEX_INITIALIZER};

static FiberStack map_stack(size_t size)
{
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED)
        return (FiberStack){0};
    if (mprotect(memory, FIBER_STACK_GUARD, PROT_NONE) != 0) {
        int error = errno;
        munmap(memory, size);
        errno = error;
        return (FiberStack){0};
    }
    madvise(memory, size, MADV_NOHUGEPAGE);
    return (FiberStack){memory, size};
}

FiberStack fiber_stack_take(size_t size)
{
    if (size > USUAL_SIZE)
        return map_stack(align_up(size, FIBER_STACK_GUARD));
    pthread_mutex_lock(&pool.lock);
    char *memory = pool.count ? pool.stacks[--pool.count] : NULL;
    pthread_mutex_unlock(&pool.lock);
    return memory ? (FiberStack){memory, USUAL_SIZE} : map_stack(USUAL_SIZE);
}

void fiber_stack_give_back(FiberStack stack, size_t used)
{
#ifdef __SANITIZE_ADDRESS__
    __asan_unpoison_memory_region(stack.memory + stack.size - used, used); /* its frames never returned */
#endif
    if (used > KEPT_COMMITTED)
        madvise(stack.memory, stack.size - KEPT_COMMITTED, MADV_DONTNEED);
    pthread_mutex_lock(&pool.lock);
    bool is_kept = stack.size == USUAL_SIZE && pool.count < POOL_CAPACITY;
    if (is_kept)
        pool.stacks[pool.count++] = stack.memory;
    pthread_mutex_unlock(&pool.lock);
    if (!is_kept)
        munmap(stack.memory, stack.size);
}
