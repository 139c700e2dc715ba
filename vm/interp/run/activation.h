/* The life of an interpreted frame: linking it, offering it to the JIT, running it and emptying it. */
#pragma once

#include "vm/interp/frames/internal.h"

/* Runs from frame->pc. Gives the function's result; THROWN; or UNDEF if a generator has suspended. */
Value interpret(Frame *frame);
/* For the pending exception, thrown at frame->pc: moves that to its handler. False if there is none. */
bool frame_unwind(Frame *frame);

ALWAYS_INLINE void frame_link(Frame *frame, void *native_frame)
{
    frame->caller = request->frame;
    frame->native_frame = native_frame;
    request->frame = frame;
}

/* Counts an arrival at the entry point, where frame->pc is, and lets its translation run if it has one. */
ALWAYS_INLINE FrameStatus offer_to_jit(Frame *frame, uint32_t entry)
{
    if (!jit_hooks.entry_is_hot)
        return FRAME_CONTINUES;
    EntryPoint *point = &frame->func->entry_points[entry];
    int32_t countdown = atomic_load_explicit(&point->countdown, memory_order_relaxed) - 1;
    atomic_store_explicit(&point->countdown, countdown, memory_order_relaxed);
    if (UNLIKELY(countdown < 0))
        jit_hooks.entry_is_hot(frame->func, entry);
    const void *code = atomic_load_explicit(&point->code, memory_order_acquire);
    if (!code)
        return FRAME_CONTINUES;
    frame->pc = NULL;
    return jit_hooks.run(code, frame, entry);
}

/* Goes on as `status` says, and returns as `interpret` does. */
ALWAYS_INLINE Value frame_proceed(Frame *frame, FrameStatus status)
{
    if (status == FRAME_SUSPENDED)
        return value_undef();
    return LIKELY(status == FRAME_CONTINUES) || frame_unwind(frame) ? interpret(frame) : value_thrown();
}

/* Runs a linked frame from its start. */
ALWAYS_INLINE Value frame_start(Frame *frame)
{
    request->unoptimized_calls++;
    return frame_proceed(frame, request_poll() ? offer_to_jit(frame, 0) : FRAME_THROWS);
}

ALWAYS_INLINE void release_slots(const Value *from, const Value *end)
{
    for (; from < end; from++) {
        if (value_is_counted(*from))
            counted_release(from->counted);
    }
}

/* Releases all that a frame owns. Nothing can see it any more. */
ALWAYS_INLINE void frame_empty(Frame *frame)
{
    release_slots(frame->slots + SLOT_FIRST_LOCAL, frame->slots + frame->func->decl->slot_count);
    if (UNLIKELY(frame->slots[SLOT_ARGUMENTS].type == TYPE_ARRAY))
        array_release(frame->slots[SLOT_ARGUMENTS].array);
    if (UNLIKELY(frame->variables))
        variables_free(frame->variables);
}

/* Empties an unlinked frame, and makes `result` what a FuncEntry returns. */
ALWAYS_INLINE Value frame_finish(Frame *frame, Value result)
{
    frame_empty(frame);
    if (LIKELY(!exception_pending()))
        return result;
    value_release(result);
    return value_thrown();
}
