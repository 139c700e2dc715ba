/* The mapping that holds a Request and its cells, and its reuse by later requests. */
#include "vm/request/internal.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum { SEGMENT_SIZE = 1 << 30, CELL_ALIGNMENT = 8, LARGEST_EXACT_CELL = 256 };
enum { CELL_BIN_COUNT = LARGEST_EXACT_CELL / CELL_ALIGNMENT + 32 };

_Thread_local Request *request;

/* A worker is never unmapped, since a timer may still interrupt it; a thread that ends leaves it idle. */
static _Thread_local Worker *thread_worker;
static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;
static Worker *idle_workers;

static struct {
    pthread_mutex_t lock;
    size_t end;
    VEC(CellOffset) released[CELL_BIN_COUNT];
} cells = {PTHREAD_MUTEX_INITIALIZER, sizeof(Worker)};

/* Rounds *size up to that of its bin, which for a large cell is a power of two. */
static unsigned cell_bin(size_t *size)
{
    *size = align_up(*size, CELL_ALIGNMENT);
    if (*size <= LARGEST_EXACT_CELL)
        return (unsigned)(*size / CELL_ALIGNMENT);
    unsigned bits = 64 - (unsigned)__builtin_clzll(*size - 1);
    *size = (size_t)1 << bits;
    return LARGEST_EXACT_CELL / CELL_ALIGNMENT + MIN(bits, 31U);
}

CellOffset cell_reserve(size_t size)
{
    unsigned bin = cell_bin(&size);
    pthread_mutex_lock(&cells.lock);
    CellOffset cell = {(uint32_t)cells.end};
    if (cells.released[bin].count)
        cell = vec_pop(&cells.released[bin]);
    else if ((cells.end += size) > SEGMENT_SIZE)
        panic("the process has run out of request-local cells");
    pthread_mutex_unlock(&cells.lock);
    return cell;
}

void cell_release(CellOffset cell, size_t size)
{
    unsigned bin = cell_bin(&size);
    pthread_mutex_lock(&cells.lock);
    vec_push(NULL, &cells.released[bin], cell);
    pthread_mutex_unlock(&cells.lock);
}

void cell_touch(CellOffset cell, size_t size)
{
    vec_push(NULL, &current_worker()->touched, (TouchedCell){cell.bytes, (uint32_t)size});
}

void *request_state_start(RequestState *state)
{
    size_t size = sizeof(uintptr_t) + state->size;
    uint32_t unset = 0;
    if (!state->offset)
        atomic_compare_exchange_strong(&state->offset, &unset, cell_reserve(size).bytes + sizeof(uintptr_t));

    CellOffset cell = {state->offset - (uint32_t)sizeof(uintptr_t)};
    uintptr_t *words = cell_address(cell);
    cell_touch(cell, size);
    words[0] = true;
    if (state->finish)
        vec_push(NULL, &current_worker()->states_to_finish, state);
    if (state->init)
        state->init(words + 1);
    return words + 1;
}

static Worker *take_worker(void)
{
    pthread_mutex_lock(&idle_lock);
    Worker *worker = idle_workers;
    if (worker)
        idle_workers = worker->next_idle;
    pthread_mutex_unlock(&idle_lock);
    if (worker)
        return worker;
    worker =
        mmap(NULL, SEGMENT_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (worker == MAP_FAILED)
        panic("cannot map a request's segment: %s", strerror(errno));
    madvise(worker, SEGMENT_SIZE, MADV_NOHUGEPAGE);
#ifdef __SANITIZE_ADDRESS__
    __lsan_register_root_region(worker, sizeof(Worker));
#endif
    return worker;
}

void segment_enter(void)
{
    if (request)
        panic("a request is already running on this thread");
    if (!thread_worker)
        thread_worker = take_worker();
    memset(thread_worker, 0, offsetof(Worker, touched));
    request = &thread_worker->shown;
}

void segment_finish_states(void)
{
    Worker *worker = current_worker();
    while (worker->states_to_finish.count) {
        RequestState *state = vec_pop(&worker->states_to_finish);
        state->finish(request_state(state));
    }
}

void segment_leave(void)
{
    Worker *worker = current_worker();
    vec_each(cell, &worker->touched) {
        void *bytes = cell_address((CellOffset){cell->offset});
        if (cell->size == sizeof(void *))
            *(void **)bytes = NULL;
        else
            memset(bytes, 0, cell->size);
    }
    worker->touched.count = 0;
    request = NULL;
}

void segment_thread_exit(void)
{
    Worker *worker = thread_worker;
    if (!worker)
        return;
    thread_worker = NULL;
    vec_free(&worker->touched);
    vec_free(&worker->states_to_finish);
    stack_give_back(worker);
    madvise(worker, SEGMENT_SIZE, MADV_DONTNEED);
    pthread_mutex_lock(&idle_lock);
    worker->next_idle = idle_workers;
    idle_workers = worker;
    pthread_mutex_unlock(&idle_lock);
}
