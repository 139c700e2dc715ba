#include "vm/interp/run/activation.h"

#include "vm/bytecode/unwind_order.h"
#include "vm/interp/exec/operands.h"
#include "vm/interp/generator/state.h"
#include "vm/object/callable.h"
#include "vm/object/object.h"

void bind_extra_arguments(const FuncDecl *decl, const Value *args, uint32_t argc, Value *slots)
{
    uint32_t count = argc_count(argc);
    Array *extra = count > decl->param_count
                       ? array_new_list(args + decl->param_count, count - decl->param_count)
                       : array_empty();
    if (argc & ARGC_HAS_EXTRA_NAMED) {
        if (array_count(extra)) {
            array_add_missing(&extra, request->extra_named_args);
            array_release(request->extra_named_args);
        } else {
            extra = request->extra_named_args;
        }
        request->extra_named_args = NULL;
    }
    bool is_too_many = count >= decl->param_count && array_count(extra);
    slots[SLOT_ARGUMENTS] = is_too_many ? value_array(extra) : value_int(count);
    if (decl->flags & FUNC_VARIADIC)
        slots[SLOT_FIRST_LOCAL + decl->param_count] = value_array(is_too_many ? array_retain(extra) : extra);
}

void frame_bind_parameters(const FuncDecl *decl, const Value *args, uint32_t argc, Value *slots)
{
    for (uint32_t i = 0; i < decl->param_count; i++)
        slots[SLOT_FIRST_LOCAL + i].type = TYPE_UNDEF;
    if (decl->flags & FUNC_HEEDS_DISCARD)
        slots[decl->discard_slot].type = TYPE_UNDEF;
    bind_parameters(decl, args, argc, slots);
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

static void release_temporary(void *data, Slot slot)
{
    Frame *frame = data;
    Value *temporary = &frame->slots[slot];
    if (!value_is_counted(*temporary))
        return;
    if (temporary->type == TYPE_OBJECT && slot_awaits_constructor(frame->func->decl, frame->pc, slot))
        object_skip_destructor(temporary->object);
    place_replace(temporary, value_undef());
}

void frame_release_temporaries(Frame *frame, Slot first)
{
    const FuncDecl *decl = frame->func->decl;
    if (UNLIKELY(request->abandoned_results)) {
        temporaries_unwind_calls(decl, frame->pc, first, release_temporary, frame);
        release_abandoned_result();
    }
    uint32_t counted = 0;
    Slot last = 0;
    for (Slot slot = first; slot < decl->slot_count; slot++) {
        if (value_is_counted(frame->slots[slot])) {
            counted++;
            last = slot;
        }
    }
    if (counted > 1)
        temporaries_unwind(decl, frame->pc, first, release_temporary, frame);
    else if (counted)
        release_temporary(frame, last);
}

/* What is thrown during a yield finds the generator suspended already, and ends it past all its handlers. */
static bool has_yielded(const Frame *frame)
{
    return frame->pc->opcode == OP_YIELD && !generator_of_frame(frame)->is_closing;
}

/* Moves frame->pc to the handler of the pending exception. False if there is none. */
static bool frame_unwind(Frame *frame)
{
    const FuncDecl *decl = frame->func->decl;
    if (has_yielded(frame))
        return false;
    const Handler *handler = exception_is_exit(request->exception) ? NULL : find_handler(decl, frame->pc);
    frame_release_temporaries(frame, handler ? handler->slot : decl->first_temp);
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
