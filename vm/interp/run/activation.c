#include "vm/interp/run/activation.h"

#include "vm/interp/exec/operands.h"
#include "vm/object/callable.h"
#include "vm/object/object.h"

#include <alloca.h>

/* The arguments beyond the parameters, for func_get_args and for a variadic parameter, which share them. */
static NOINLINE void bind_extra_arguments(const FuncDecl *decl, const Value *args, uint32_t argc,
                                          Value *slots)
{
    uint32_t count = argc & ~ARGC_HAS_EXTRA_NAMED;
    Array *extra = count > decl->param_count
                       ? array_new_list(args + decl->param_count, count - decl->param_count)
                       : array_empty();
    if (argc & ARGC_HAS_EXTRA_NAMED) {
        array_add_missing(&extra, request->extra_named_args);
        array_release(request->extra_named_args);
        request->extra_named_args = NULL;
    }
    bool is_too_many = count >= decl->param_count && array_count(extra);
    slots[SLOT_ARGUMENTS] = is_too_many ? value_array(extra) : value_int(count);
    if (decl->flags & FUNC_VARIADIC)
        slots[SLOT_FIRST_LOCAL + decl->param_count] = value_array(is_too_many ? array_retain(extra) : extra);
}

ALWAYS_INLINE void bind_closure(const FuncDecl *decl, const Closure *closure, Value *slots)
{
    Value *captures = &slots[decl->closure_slot + 1];
    value_store(&slots[SLOT_CONTEXT], value_load(&closure->context));
    value_store(&slots[decl->closure_slot], value_pointer(closure));
    for (uint32_t i = 0; i < decl->capture_count; i++)
        value_store(&captures[i], value_retain(value_load(&closure->captures[i])));
}

/* Also clears the other slots, up to `end`. */
ALWAYS_INLINE void bind_parameters(const FuncDecl *decl, const Value *args, uint32_t argc, Value *slots,
                                   const Value *end)
{
    Value *slot = slots + SLOT_FIRST_LOCAL;
    uint32_t bound = MIN(argc & ~ARGC_HAS_EXTRA_NAMED, decl->param_count);
    for (uint32_t i = 0; i < bound; i++)
        value_store(slot++, value_load(&args[i]));
    for (; slot < end; slot++)
        slot->type = TYPE_UNDEF;
    value_store(&slots[SLOT_ARGUMENTS], value_int(argc));
    if (UNLIKELY(argc > bound || decl->flags & FUNC_VARIADIC))
        bind_extra_arguments(decl, args, argc, slots);
}

ALWAYS_INLINE void bind_arguments(const FuncDecl *decl, CallContext context, const Value *args, uint32_t argc,
                                  Value *slots)
{
    bind_parameters(decl, args, argc, slots, slots + decl->slot_count);
    if (decl->flags & FUNC_CLOSURE)
        bind_closure(decl, (const Closure *)context_object(context), slots);
    else
        value_store(&slots[SLOT_CONTEXT], context_to_value(context));
}

void frame_bind_parameters(const FuncDecl *decl, const Value *args, uint32_t argc, Value *slots)
{
    bind_parameters(decl, args, argc, slots, slots + SLOT_FIRST_LOCAL + decl->param_count);
}

Value interp_call(Func *func, CallContext context, Value *args, uint32_t argc)
{
    const FuncDecl *decl = func->decl;
    if (count_arrival(func, 0) && func->entry != interp_call && !(decl->flags & FUNC_DEPRECATED))
        return func->entry(func, context, args, argc);
    Frame *frame = alloca(frame_size(decl));
    frame->func = func;
    frame->pc = decl->code;
    frame->variables = NULL;
    bind_arguments(decl, context, args, argc, frame->slots);
    frame_link(frame, __builtin_frame_address(0));
    Value result = frame_start(frame);
    request->frame = frame->caller;
    return frame_finish(frame, result);
}

Value interp_resume(Frame *frame)
{
    frame->variables = NULL;
    frame_link(frame, __builtin_frame_address(0));
    Value result = frame_proceed(frame, exception_pending() ? FRAME_THROWS : jit_hooks.resume(frame));
    request->frame = frame->caller;
    return frame_finish(frame, result);
}

static const Handler *find_handler(const FuncDecl *decl, const Insn *pc)
{
    uint32_t position = (uint32_t)(pc - decl->code);
    for (uint32_t i = 0; i < decl->handler_count; i++) {
        if (position >= decl->handlers[i].start && position < decl->handlers[i].end)
            return &decl->handlers[i];
    }
    return NULL;
}

static void release_temporaries(Frame *frame, Slot first)
{
    const FuncDecl *decl = frame->func->decl;
    for (Slot slot = decl->slot_count; slot-- > first;) {
        Value *temporary = &frame->slots[slot];
        if (!value_is_counted(*temporary))
            continue;
        if (temporary->type == TYPE_OBJECT && slot_awaits_constructor(decl, frame->pc, slot))
            object_skip_destructor(temporary->object);
        place_replace(temporary, value_undef());
    }
}

/* Moves frame->pc to the handler of the pending exception. False if there is none. */
static bool frame_unwind(Frame *frame)
{
    const FuncDecl *decl = frame->func->decl;
    const Handler *handler = exception_is_exit(request->exception) ? NULL : find_handler(decl, frame->pc);
    release_temporaries(frame, handler ? handler->slot : decl->first_temp);
    if (!handler || exception_is_exit(request->exception))
        return false;
    frame->slots[handler->slot] = value_object(exception_take());
    frame->pc = decl->code + handler->target;
    return true;
}

FrameStatus frame_catch(Frame *frame)
{
    while (frame_unwind(frame)) {
        FrameStatus status = jit_hooks.resume ? jit_hooks.resume(frame) : FRAME_CONTINUES;
        if (status != FRAME_THROWS)
            return status;
    }
    return FRAME_THROWS;
}
