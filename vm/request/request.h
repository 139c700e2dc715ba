/*
 * A request: everything that running PHP code can change.
 *
 * The struct holds what hot paths need. Behind it, in the same lazily committed mapping, lies the
 * segment: cells whose offsets are handed out once per process and mean the same in every request.
 * C reaches the request through a thread-local pointer, compiled code through a pinned register.
 */
#pragma once

#include "vm/heap/state.h"
#include "vm/object/state.h"
#include "vm/value/value.h"

#include <stdatomic.h>

/* Reasons for the next poll to stop. */
typedef enum Interrupt {
    INTERRUPT_TIMEOUT = 1,
    INTERRUPT_COLLECT = 2,
    INTERRUPT_MEMORY = 4,
    INTERRUPT_SIGNAL = 8,
    INTERRUPT_ABANDONED = 16, /* a shield may hold a fatal error */
} Interrupt;

/* The stack that is running: the request's own, or a fiber's. It grows down from `top` towards `end`. */
typedef struct StackBounds {
    uintptr_t top, end;
    uintptr_t limit; /* where a poll next stops to charge the stack to memory_limit; start it at `top` */
    const struct Resumer *resumer; /* of a fiber, what runs next when it stops; otherwise NULL */
} StackBounds;

struct Request {
    /* A poll is `frame address < poll_limit`: the stack's limit, or UINTPTR_MAX during an interrupt. */
    _Atomic uintptr_t poll_limit;
    Object *exception;         /* pending, or NULL */
    Frame *frame;              /* the innermost linked frame; see frame.h */
    const Frame *script_frame; /* the main script's while that runs; no PHP call is outside it */
    int32_t error_reporting;
    ObjectTable objects;
    HeapState heap;
    uint64_t unoptimized_calls;
    Array *extra_named_args; /* from a caller to its variadic callee; see ARGC_HAS_EXTRA_NAMED */
    StackBounds stack;
    _Atomic uint32_t interrupts;
    uint32_t throwables_made;   /* each has a backtrace that points at code */
    uint32_t abandoned_results; /* that exceptions keep; see abandon_result */
    bool is_shutting_down;      /* the main script has ended */
    bool is_configuring;        /* the host's settings are being applied */
    /* The JIT's: where backtraces have come through. No code is freed under a request that has run it. */
    const struct SiteCalls *recent_sites[32];
};

extern _Thread_local Request *request __attribute__((tls_model("initial-exec")));

static inline bool exception_pending(void)
{
    return UNLIKELY(request->exception != NULL);
}

/* Safe from any thread and from signal handlers. */
void request_interrupt(Request *target, Interrupt reason);
/* The slow side of a poll: serves interrupts and a stack past its limit. False if it threw. */
bool request_serve_poll(void);
/* For a fiber switch: makes `next` the running stack, and returns the one that was. */
StackBounds request_switch_stack(StackBounds next);
bool request_check_stack_slow(void);

/* For C code that recurses on user data: throws PHP's Error and returns false when stack is short. */
static inline bool request_check_stack(void)
{
    return LIKELY((uintptr_t)__builtin_frame_address(0) >= request->stack.limit) ||
           request_check_stack_slow();
}

/* A poll, for the interpreter and for builtins that may loop for long. False if it threw. */
ALWAYS_INLINE bool request_poll(void)
{
    uintptr_t limit = atomic_load_explicit(&request->poll_limit, memory_order_relaxed);
    return LIKELY((uintptr_t)__builtin_frame_address(0) >= limit) || request_serve_poll();
}

/* Reserves a cell, which is all zeroes at the start of each request. Thread-safe. */
CellOffset cell_reserve(size_t size);
/* For reuse, once no running request has touched it. */
void cell_release(CellOffset cell, size_t size);

static inline void *cell_address(CellOffset cell)
{
    return (char *)request + cell.bytes;
}

/* Call before a cell's first write in a request, so that a reset need visit only those. */
void cell_touch(CellOffset cell, size_t size);

/*
 * State that one part of the engine or an extension keeps per request, in place of C globals:
 *
 *     static RequestState strtok_state = {.size = sizeof(StrtokState)};
 *     StrtokState *state = request_state(&strtok_state);
 *
 * It is zeroed, then given to `init`, at its first use in a request. `finish` runs when that
 * request ends, while the heap is still there, and frees only what is outside the heap.
 */
typedef struct RequestState {
    size_t size;
    void (*init)(void *state);
    void (*finish)(void *state);
    _Atomic uint32_t offset;
} RequestState;

void *request_state_start(RequestState *state) __attribute__((returns_nonnull));

/* The state if this request has used it, otherwise NULL. The word before a state says whether it has. */
static inline void *request_state_if_started(const RequestState *state)
{
    uint32_t offset = atomic_load_explicit(&state->offset, memory_order_relaxed);
    uintptr_t *data = cell_address((CellOffset){offset});
    return LIKELY(offset && data[-1]) ? data : NULL;
}

static inline __attribute__((returns_nonnull)) void *request_state(RequestState *state)
{
    void *data = request_state_if_started(state);
    return LIKELY(data) ? data : request_state_start(state);
}
