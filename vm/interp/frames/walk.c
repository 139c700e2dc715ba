/* Walking the calls in progress, whichever tier runs them. See frame.h. */
#include "vm/interp/frames/internal.h"

#include "vm/interp/call.h"
#include "vm/object/exception.h"

JitHooks jit_hooks;

static Value read_linked_slot(const FrameView *view, Slot slot)
{
    const Frame *frame = view->frame;
    return view->pc || slot < SLOT_FIRST_LOCAL ? frame->slots[slot] : frame->args[slot - SLOT_FIRST_LOCAL];
}

static bool owns_every_slot(const FrameView *view, Slot slot)
{
    return true;
}

FrameView view_of_frame(Frame *frame)
{
    return (FrameView){frame->func, frame->pc, frame, read_linked_slot,
                       .owns_slot = frame->pc ? owns_every_slot : NULL};
}

/* A frame that a translation has is left for the JIT to show. */
static bool visit_linked(Frame *frame, FrameVisitor *visit, void *data)
{
    if (!frame->pc && frame->func->decl->code)
        return true;
    FrameView view = view_of_frame(frame);
    return visit(&view, data);
}

/* What a frame pointer points at, on both targets. */
typedef struct NativeFrame {
    struct NativeFrame *caller;
    uintptr_t return_address;
} NativeFrame;

typedef struct Walk {
    Frame *linked; /* the next one to visit */
    CompiledVisitor *visit_compiled;
    FrameVisitor *visit;
    void *data;
    uintptr_t code_start, code_size;
} Walk;

static bool lies_between(const void *address, const void *low, uintptr_t top)
{
    return address > low && (uintptr_t)address < top;
}

/* Walks one stack from `native` up to its top. False if the visitor ended the walk. */
static bool walk_stack(Walk *walk, NativeFrame *native, uintptr_t top)
{
    for (;;) {
        for (; walk->linked && walk->linked->native_frame == native; walk->linked = walk->linked->caller) {
            if (!visit_linked(walk->linked, walk->visit, walk->data))
                return false;
        }
        if (native->return_address - walk->code_start < walk->code_size &&
            !walk->visit_compiled(native, walk->visit, walk->data))
            return false;
        /* A library built without frame pointers breaks the chain; the next linked frame mends it. */
        NativeFrame *anchor = walk->linked && lies_between(walk->linked->native_frame, native, top)
                                  ? walk->linked->native_frame
                                  : NULL;
        if (lies_between(native->caller, native, anchor ? (uintptr_t)anchor : top))
            native = native->caller;
        else if (anchor)
            native = anchor;
        else
            return true;
    }
}

ALWAYS_INLINE void walk_from(Frame *linked, void *native_frame, const StackBounds *stack,
                             CompiledVisitor *visit_compiled, FrameVisitor *visit, void *data)
{
    uintptr_t code_start = atomic_load_explicit(&jit_hooks.code_start, memory_order_relaxed);
    uintptr_t code_end = atomic_load_explicit(&jit_hooks.code_end, memory_order_relaxed);
    Walk walk = {linked, visit_compiled, visit, data, code_start, code_end - code_start};
    if (code_start && code_end) {
        if (!walk_stack(&walk, native_frame, stack->top))
            return;
        for (const Resumer *resumer = stack->resumer; resumer; resumer = resumer->stack.resumer) {
            if (!walk_stack(&walk, resumer->native_frame, resumer->stack.top))
                return;
        }
    }
    while (walk.linked && visit_linked(walk.linked, visit, data))
        walk.linked = walk.linked->caller;
}

void frames_walk_from(Frame *linked, void *native_frame, const StackBounds *stack, FrameVisitor *visit,
                      void *data)
{
    walk_from(linked, native_frame, stack, jit_hooks.visit_frames, visit, data);
}

NOINLINE void frames_walk_with(CompiledVisitor *visit_compiled, FrameVisitor *visit, void *data)
{
    walk_from(request->frame, __builtin_frame_address(0), &request->stack, visit_compiled, visit, data);
    __asm__ volatile(""); /* no tail call: the walk starts at this frame */
}

void frames_walk(FrameVisitor *visit, void *data)
{
    frames_walk_with(jit_hooks.visit_frames, visit, data);
}

uint32_t passed_argument_count(const FuncDecl *decl, Value arguments_slot)
{
    if (arguments_slot.type == TYPE_INT)
        return (uint32_t)arguments_slot.integer;
    uint32_t count = decl->param_count;
    array_each(entry, arguments_slot.array)
        count += !entry_key(entry).string;
    return count;
}

typedef struct CallerSearch {
    const Func *callee;
    Func *func;
    const Insn *pc;
    Frame *frame;
} CallerSearch;

static bool find_caller(const FrameView *view, void *data)
{
    CallerSearch *search = data;
    if (!search->callee) {
        search->callee = view->func;
        return true;
    }
    search->func = view->func;
    search->frame = view->frame;
    search->pc = view->pc;
    return false;
}

const Insn *init_of_call(const Insn *call)
{
    const Insn *init = call - 1;
    while (opcode_info[init->opcode].roles[0] != ROLE_PAIR_OUT ||
           operand_index(init->a) != operand_index(call->b))
        init--;
    return init;
}

const NameRef *name_called_at(const Func *func, const Insn *pc)
{
    if (!pc || opcode_info[pc->opcode].roles[1] != ROLE_CALLEE)
        return NULL;
    const Insn *init = init_of_call(pc);
    return init->opcode == OP_INIT_FUNCTION ? func->decl->constants[operand_index(init->b)].pointer : NULL;
}

CallSpelling call_spelling_at(const Func *func, const Insn *pc)
{
    const NameRef *name = pc && pc->opcode == OP_CALL ? name_called_at(func, pc) : NULL;
    return !name ? CALLED_OTHERWISE : name->fallback ? CALLED_BY_FALLBACK : CALLED_BY_FULL_NAME;
}

CallSpelling call_spelling(void)
{
    CallerSearch caller = {0};
    frames_walk(find_caller, &caller);
    return call_spelling_at(caller.func, caller.pc);
}

static bool is_call_user_func_array(const Func *func)
{
    return func->decl->builtin && !func->scope && string_is(func->name, "call_user_func_array");
}

bool call_is_transparent(const Func *callee, const Func *caller, const Insn *pc)
{
    return is_call_user_func_array(callee) && call_spelling_at(caller, pc) == CALLED_BY_FULL_NAME;
}

static bool find_call_site(const FrameView *view, void *data)
{
    CallerSearch *search = data;
    if (search->func) {
        if (call_is_transparent(search->func, view->func, view->pc))
            *search = (CallerSearch){search->callee, view->func, view->pc};
        return false;
    }
    return find_caller(view, data) || is_call_user_func_array(view->func);
}

CallSite caller_site(void)
{
    CallerSearch caller = {0};
    frames_walk(find_call_site, &caller);
    if (!caller.pc)
        return (CallSite){0};
    const FuncDecl *decl = caller.func->decl;
    return (CallSite){decl->unit->path, line_of(caller.func, caller.pc), decl->flags & FUNC_STRICT_TYPES};
}

bool require_direct_call_at(const Func *callee, const Func *caller, const Insn *pc)
{
    const NameRef *name = name_called_at(caller, pc);
    if (name &&
        (name_function(name->name) == callee || (name->fallback && name_function(name->fallback) == callee)))
        return true;
    throw_plain_error("Cannot call %s() dynamically", callee->name->data);
    return false;
}

static bool find_discarding_call(const FrameView *view, void *data)
{
    CallerSearch *search = data;
    if (!search->callee && is_call_user_func_array(view->func)) {
        search->callee = view->func;
        return true;
    }
    if (!search->callee || call_is_transparent(search->callee, view->func, view->pc))
        search->pc = view->pc;
    return false;
}

bool call_is_discarded(void)
{
    CallerSearch search = {0};
    frames_walk(find_discarding_call, &search);
    return search.pc && opcode_info[search.pc->opcode].roles[1] == ROLE_CALLEE &&
           search.pc->mode == CALL_DISCARD;
}

/* The functions that PHP calls from its own C code, where it would run out of native stack. */
static bool nests_natively(const Func *func)
{
    if (func->decl->builtin || func->decl->flags & (FUNC_GENERATOR | FUNC_HOOK))
        return true;
    for (int kind = 0; func->scope && kind < (int)COUNT_OF(func->scope->special); kind++) {
        if (func->scope->special[kind] == func)
            return kind != METHOD_CONSTRUCT && kind != METHOD_INVOKE && kind != METHOD_CALL &&
                   kind != METHOD_CALL_STATIC;
    }
    return false;
}

typedef struct NestingSearch {
    uint32_t frames_left;
    bool is_found;
} NestingSearch;

static bool find_native_nesting(const FrameView *view, void *data)
{
    NestingSearch *search = data;
    search->is_found = nests_natively(view->func);
    return !search->is_found && --search->frames_left;
}

bool frames_recurse_natively(void)
{
    enum { LONGEST_CYCLE = 64 };
    NestingSearch search = {LONGEST_CYCLE};
    frames_walk(find_native_nesting, &search);
    return search.is_found;
}

VarTable *direct_caller_variables(void)
{
    /* Compiled code links no frame for a builtin that it names, and the caller's own is linked. */
    if (request->frame->func->flags & FUNC_DYNAMIC_VARS)
        return frame_variables(request->frame);
    CallerSearch caller = {0};
    frames_walk(find_caller, &caller);
    if (!require_direct_call_at(caller.callee, caller.func, caller.pc))
        return NULL;
    assert(caller.func->decl->flags & FUNC_DYNAMIC_VARS); /* as is all code that names such a builtin */
    return frame_variables(caller.frame);
}
