/*
 * The request's stack, and the poll that guards it.
 *
 * The stack is a large mapping that the kernel commits page by page. The poll's limit starts near
 * its top and moves down in steps; at each step the stack in use is charged to memory_limit, so that
 * runaway recursion ends in the fatal error that it does in PHP, whose frames are on its heap.
 * Recursion that uses native stack in PHP too throws PHP's Error for that, in whichever tier it runs.
 */
#include "vm/heap/collector.h"
#include "vm/heap/heap.h"
#include "vm/interp/frame.h"
#include "vm/object/exception.h"
#include "vm/request/ini.h"
#include "vm/request/internal.h"
#include "vm/request/signals.h"

#include <errno.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

#define STACK_SIZE ((size_t)4 << 30)

enum {
    STACK_STEP = 256 * 1024,
    STACK_RESERVE = 256 * 1024, /* for the C code that runs between two polls */
    STACK_GUARD = 64 * 1024,
    STACK_KEPT = 1024 * 1024, /* stays committed between requests */
    /* A native frame is larger than PHP's; at this rate a program recurses about as deep. */
    STACK_BYTES_PER_CHARGED_BYTE = 2,
};

void call_on_stack(void *data, void (*body)(void *data), void *top);

static void publish_limit(void)
{
    request->poll_limit = request->stack.limit;
    if (request->interrupts)
        request->poll_limit = UINTPTR_MAX;
}

void request_interrupt(Request *target, Interrupt reason)
{
    atomic_fetch_or(&target->interrupts, reason);
    target->poll_limit = UINTPTR_MAX;
}

typedef void SignalDispatcher(void);

static RequestState dispatcher_state = {.size = sizeof(SignalDispatcher *)};

void request_set_signal_dispatcher(SignalDispatcher *dispatch)
{
    *(SignalDispatcher **)request_state(&dispatcher_state) = dispatch;
}

void request_note_signal(Request *target)
{
    request_interrupt(target, INTERRUPT_SIGNAL);
}

void request_dispatch_signals(void)
{
    SignalDispatcher *const *dispatch = request_state_if_started(&dispatcher_state);
    if (dispatch)
        (*dispatch)();
}

StackBounds request_switch_stack(StackBounds next)
{
    StackBounds previous = request->stack;
    /* A signal handler finds one stack whole, or one without room. */
    request->stack.top = 0;
    atomic_signal_fence(memory_order_seq_cst);
    request->stack = (StackBounds){0, next.end, next.limit, next.resumer};
    atomic_signal_fence(memory_order_seq_cst);
    request->stack.top = next.top;
    publish_limit();
    return previous;
}

static bool stack_fits_memory_limit(uintptr_t position)
{
    size_t charge = (request->stack.top - position) / STACK_BYTES_PER_CHARGED_BYTE;
    return charge < STACK_STEP || heap_limit() == SIZE_MAX || heap_usage(true) + charge <= heap_limit();
}

/* It names the limit and not the depth, which differs by tier. */
static COLD bool throw_stack_overflow(size_t limit)
{
    /* Otherwise, freeing a long list at the limit would chain an Error for each destructor. */
    if (exception_pending() && !exception_is_graceful_exit(request->exception))
        return false;
    /* Making the exception may itself check the stack. */
    StackBounds bounds = request->stack;
    request->stack.limit = bounds.end;
    throw_plain_error("Maximum call stack size of %zu bytes (zend.max_allowed_stack_size - "
                      "zend.reserved_stack_size) reached. Infinite recursion?",
                      limit);
    request_switch_stack(bounds);
    return false;
}

INI_SETTING(ini_max_stack_size, .name = "zend.max_allowed_stack_size", .default_text = "0",
            .access = INI_SYSTEM);
INI_SETTING(ini_reserved_stack_size, .name = "zend.reserved_stack_size", .default_text = "0",
            .access = INI_SYSTEM);

/* As in PHP, the setting bounds only recursion through builtins, generators and magic methods. */
static bool exceeds_allowed_size(uintptr_t position)
{
    int64_t allowed = ini_int(&ini_max_stack_size);
    return allowed > 0 &&
           (int64_t)(request->stack.top - position) + ini_int(&ini_reserved_stack_size) > allowed &&
           frames_recurse_natively();
}

static bool extend_stack(uintptr_t position)
{
    uintptr_t lowest = request->stack.end + STACK_RESERVE;
    if (position < lowest)
        return throw_stack_overflow(request->stack.top - lowest);
    if (exceeds_allowed_size(position))
        return throw_stack_overflow(
            (size_t)MAX(ini_int(&ini_max_stack_size) - ini_int(&ini_reserved_stack_size), 0));
    request->stack.limit = MAX(position - STACK_STEP, lowest);
    publish_limit();
    return true;
}

bool request_check_stack_slow(void)
{
    uintptr_t position = (uintptr_t)__builtin_frame_address(0);
    return stack_fits_memory_limit(position) ? extend_stack(position) : throw_stack_overflow(heap_limit());
}

bool request_serve_poll(void)
{
    uint32_t reasons = atomic_exchange(&request->interrupts, 0);
    publish_limit();
    if (reasons & INTERRUPT_ABANDONED)
        shield_resume();
    uintptr_t position = (uintptr_t)__builtin_frame_address(0);
    if (position < request->stack.limit) {
        if (stack_fits_memory_limit(position))
            extend_stack(position);
        else if (frames_recurse_natively())
            throw_stack_overflow(heap_limit());
        else
            heap_exhausted(STACK_STEP);
    }
    if (reasons & INTERRUPT_TIMEOUT)
        time_limit_serve_interrupt();
    if (reasons & INTERRUPT_MEMORY)
        heap_serve_overrun();
    if (reasons & INTERRUPT_COLLECT)
        collector_serve_interrupt();
    if (reasons & INTERRUPT_SIGNAL)
        request_dispatch_signals();
    return !exception_pending();
}

static char *map_stack(void)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
    char *memory = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, STACK_GUARD, PROT_NONE) != 0)
        panic("cannot map a request's stack: %s", strerror(errno));
    madvise(memory, STACK_SIZE, MADV_NOHUGEPAGE);
    return memory;
}

typedef struct StackJob {
    void (*body)(void *data);
    void *data;
} StackJob;

static void run_job(void *data)
{
    const StackJob *job = data;
#ifdef __SANITIZE_ADDRESS__
    const void *old_bottom;
    size_t old_size;
    __sanitizer_finish_switch_fiber(NULL, &old_bottom, &old_size);
    job->body(job->data);
    __sanitizer_start_switch_fiber(NULL, old_bottom, old_size);
#else
    job->body(job->data);
#endif
}

void stack_run(void (*body)(void *data), void *data)
{
    Worker *worker = current_worker();
    if (!worker->stack_memory)
        worker->stack_memory = map_stack();
    uintptr_t start = (uintptr_t)worker->stack_memory;
    request_switch_stack(
        (StackBounds){start + STACK_SIZE, start + STACK_GUARD, start + STACK_SIZE - STACK_STEP});
    StackJob job = {body, data};
#ifdef __SANITIZE_ADDRESS__
    void *fake_stack;
    __sanitizer_start_switch_fiber(&fake_stack, worker->stack_memory, STACK_SIZE);
    call_on_stack(&job, run_job, worker->stack_memory + STACK_SIZE);
    __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
#else
    call_on_stack(&job, run_job, worker->stack_memory + STACK_SIZE);
#endif
    if (request->stack.top - request->stack.limit > STACK_KEPT)
        madvise(worker->stack_memory, STACK_SIZE - STACK_KEPT, MADV_DONTNEED);
}

void stack_give_back(Worker *worker)
{
    if (worker->stack_memory)
        munmap(worker->stack_memory, STACK_SIZE);
}
