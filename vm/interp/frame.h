/*
 * Frames, and how the interpreter hands them to the JIT.
 *
 * The interpreter and builtins link their frames from request->frame. Compiled frames link
 * nothing: a walk follows the native frame pointers, asks the JIT about each return address, and
 * merges the linked frames in by their native_frame.
 */
#pragma once

#include "vm/bytecode/func.h"

struct Frame {
    Frame *caller;      /* the next linked frame */
    void *native_frame; /* the frame pointer of the C function that runs it */
    Func *func;
    const Insn *pc; /* stored before anything that can look; NULL while a translation has the frame */
    union {
        struct VarTable *variables; /* with FUNC_DYNAMIC_VARS, once it is needed */
        const Value *args;          /* a builtin's, which has only the two fixed slots */
    };
    Value slots[];
};

static inline Frame *frame_of_slots(Value *slots)
{
    return CONTAINER_OF(slots, Frame, slots);
}

/* One PHP call in progress, in any tier. Everything in it is borrowed. */
typedef struct FrameView {
    Func *func;
    const Insn *pc; /* NULL in a builtin */
    Frame *frame;   /* always there with FUNC_DYNAMIC_VARS and in a running generator; otherwise maybe NULL */
    /* Reads a fixed slot, a parameter or the closure's slot. A builtin's argument i is SLOT_FIRST_LOCAL + i.
     */
    Value (*read_slot)(const struct FrameView *view, Slot slot);
    const void *source[3]; /* for read_slot */
    /* For the collector: whether any slot is known to have a count on its value. NULL in a builtin. */
    bool (*owns_slot)(const struct FrameView *view, Slot slot);
    /* If set, a faster way to read a row of the slots that read_slot can. */
    void (*read_slots)(const struct FrameView *view, Slot first, uint32_t count, Value *values);
} FrameView;

/* Returns false to end the walk. */
typedef bool FrameVisitor(const FrameView *view, void *data);

/* Visits the calls in progress, innermost first. */
void frames_walk(FrameVisitor *visit, void *data);
/* Whether the latest calls include a callback, a generator, a hook or a magic method. */
bool frames_recurse_natively(void);

/* How a translation gives a frame back: the type of its result. It has set frame->pc. */
typedef enum FrameStatus {
    FRAME_CONTINUES = TYPE_UNDEF, /* interpret from pc, without offering that entry point again at once */
    FRAME_SUSPENDED = TYPE_NULL,  /* it has yielded, and pc is the RESUME */
    FRAME_THROWS = TYPE_THROWN,   /* the instruction at pc threw */
} FrameStatus;

typedef struct CompiledFrame CompiledFrame;

/* Set once, before any request, by the JIT. All NULL with kiln.jit=off. */
typedef struct JitHooks {
    int32_t first_countdown;
    /* An entry point's countdown ran out. Sets it anew, and may set the entry point's code. */
    void (*entry_is_hot)(Func *func, uint32_t entry);
    /* Its regions have made many calls that seemed too seldom to inline. Sets its countdown anew. */
    void (*seldom_calls_add_up)(Func *func);
    /* Calls a translation with up to four arguments. Set before any code is published. */
    Value (*enter)(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, Request *pinned, const void *code);
    /* Offers a linked frame that goes on from some other pc, after a side exit or at a handler. */
    FrameStatus (*resume)(Frame *frame);
    /* A return address is in compiled code if it lies in this range. */
    _Atomic uintptr_t code_start, code_end;
    /*
     * Visits the PHP calls of the compiled frame that `callee_frame`, a native frame pointer,
     * returns into. False if the visitor ended the walk.
     */
    bool (*visit_frames)(void *callee_frame, FrameVisitor *visit, void *data);
    /* The same frame at once, for a backtrace. False if only visit_frames can tell. May allocate. */
    bool (*describe_frame)(void *callee_frame, CompiledFrame *frame);
} JitHooks;

extern JitHooks jit_hooks;

/* Whether the entry point has become hot, so that the JIT was told. */
ALWAYS_INLINE bool count_arrival(Func *func, uint32_t entry)
{
    if (!jit_hooks.entry_is_hot)
        return false;
    EntryPoint *point = &func->entry_points[entry];
    int32_t countdown = atomic_load_explicit(&point->countdown, memory_order_relaxed) - 1;
    atomic_store_explicit(&point->countdown, countdown, memory_order_relaxed);
    if (UNLIKELY(countdown < 0))
        jit_hooks.entry_is_hot(func, entry);
    return countdown < 0;
}

/* Fills the slots that depend on argc, as a call starts. Takes the arguments. Runs no PHP code. */
void frame_bind_parameters(const FuncDecl *decl, const Value *args, uint32_t argc, Value *slots);

/* The FuncEntry of a function with bytecode. Counts the call in request->unoptimized_calls. */
Value interp_call(Func *func, CallContext context, Value *args, uint32_t argc);

/*
 * Finishes a frame that a side exit rebuilt (func, pc and slots set, not linked, without a
 * VarTable): links it, goes on at pc or, if an exception is pending, unwinds from pc, releases its
 * slots, unlinks it, and returns as a FuncEntry does.
 */
Value interp_resume(Frame *frame);

/* The second half of the CALL at pc, once the callee gave `result` (taken), which may be THROWN. */
bool exec_finish_call(Func *func, const Insn *pc, Value *slots, Value result);
