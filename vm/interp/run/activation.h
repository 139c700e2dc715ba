/* The life of an interpreted frame: linking it, offering it to the JIT, running it and emptying it. */
#pragma once

#include "vm/interp/exec/operands.h"
#include "vm/interp/frames/internal.h"
#include "vm/object/callable.h"

/* Runs from frame->pc. Gives the function's result; THROWN; or UNDEF if a generator has suspended. */
Value interpret(Frame *frame);

/* The arguments beyond the parameters, for func_get_args and for a variadic parameter, which share them. */
void bind_extra_arguments(const FuncDecl *decl, const Value *args, uint32_t argc, Value *slots);

ALWAYS_INLINE void bind_closure(const FuncDecl *decl, const Closure *closure, Value *slots)
{
    Value *captures = &slots[decl->closure_slot + 1];
    value_store(&slots[SLOT_CONTEXT], value_load(&closure->context));
    value_store(&slots[decl->closure_slot], value_pointer(closure));
    for (uint32_t i = 0; i < decl->capture_count; i++)
        value_store(&captures[i], value_retain(value_load(&closure->captures[i])));
}

/* These two fill slots that are UNDEF. */
ALWAYS_INLINE void bind_parameters(const FuncDecl *decl, const Value *args, uint32_t argc, Value *slots)
{
    Value *slot = slots + SLOT_FIRST_LOCAL;
    if (argc & ARGC_DISCARDS) {
        value_store(&slots[decl->discard_slot], value_bool(true));
        argc -= ARGC_DISCARDS;
    }
    uint32_t bound = MIN(argc & ~ARGC_HAS_EXTRA_NAMED, decl->param_count);
    for (uint32_t i = 0; i < bound; i++)
        value_store(slot++, value_load(&args[i]));
    value_store(&slots[SLOT_ARGUMENTS], value_int(argc));
    if (UNLIKELY(argc > bound || decl->flags & FUNC_VARIADIC))
        bind_extra_arguments(decl, args, argc, slots);
}

ALWAYS_INLINE void bind_arguments(const FuncDecl *decl, CallContext context, const Value *args, uint32_t argc,
                                  Value *slots)
{
    bind_parameters(decl, args, argc, slots);
    if (decl->flags & FUNC_CLOSURE)
        bind_closure(decl, (const Closure *)context_object(context), slots);
    else
        value_store(&slots[SLOT_CONTEXT], context_to_value(context));
}

ALWAYS_INLINE void frame_link(Frame *frame, void *native_frame)
{
    frame->caller = request->frame;
    frame->native_frame = native_frame;
    frame_publish(request, frame);
}

/* Lets the translation of the entry point, where frame->pc is, run if there is one. */
ALWAYS_INLINE FrameStatus run_translation(Frame *frame, uint32_t entry)
{
    const EntryPoint *point = &frame->func->entry_points[entry];
    const void *code = atomic_load_explicit(&point->code, memory_order_acquire);
    if (!code)
        return FRAME_CONTINUES;
    frame->pc = NULL;
    return (FrameStatus)jit_hooks.enter((uintptr_t)frame, point->offset, 0, 0, request, code).type;
}

ALWAYS_INLINE FrameStatus offer_to_jit(Frame *frame, uint32_t entry)
{
    count_arrival(frame->func, entry);
    return run_translation(frame, entry);
}

/* Those from `first` on, of a frame that will not go on from frame->pc. */
void frame_release_temporaries(Frame *frame, Slot first);

/* Takes the pending exception to its handler, and offers that to the JIT. FRAME_THROWS if there is none. */
FrameStatus frame_catch(Frame *frame);

/* Goes on as `status` says, and returns as `interpret` does. */
ALWAYS_INLINE Value frame_proceed(Frame *frame, FrameStatus status)
{
    if (UNLIKELY(status == FRAME_THROWS))
        status = frame_catch(frame);
    if (status == FRAME_SUSPENDED)
        return value_undef();
    return LIKELY(status == FRAME_CONTINUES) ? interpret(frame) : value_thrown();
}

ALWAYS_INLINE void count_call(const Func *func)
{
    request->unoptimized_calls +=
        !atomic_load_explicit(&func->entry_points->is_optimized, memory_order_relaxed);
}

/* Runs a linked frame from its start, where its arrival has been counted. */
ALWAYS_INLINE Value frame_start(Frame *frame)
{
    count_call(frame->func);
    return frame_proceed(frame, request_poll() ? run_translation(frame, 0) : FRAME_THROWS);
}

ALWAYS_INLINE void release_slots(const Value *from, const Value *end)
{
    for (; from < end; from++) {
        if (value_is_counted(*from))
            counted_release(from->counted);
    }
}

/* Releases all that a frame owns once its temporaries are dead. Nothing can see it any more. */
ALWAYS_INLINE void frame_empty(Frame *frame)
{
    release_slots(frame->slots + SLOT_FIRST_LOCAL, frame->slots + frame->func->decl->first_temp);
    if (UNLIKELY(frame->variables))
        variables_free(frame->variables);
    if (UNLIKELY(frame->slots[SLOT_ARGUMENTS].type == TYPE_ARRAY))
        array_release(frame->slots[SLOT_ARGUMENTS].array);
}

/* Empties an unlinked frame, and makes `result` what a FuncEntry returns. */
ALWAYS_INLINE Value frame_finish(Frame *frame, Value result)
{
    frame_empty(frame);
    return result_unless_thrown(result);
}
