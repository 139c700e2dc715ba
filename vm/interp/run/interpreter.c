/*
 * The interpreter's loop. Each instruction names its handler: a quick one (see machine.h), or the general
 * one of its opcode, which calls the exec_ function. Every handler ends in its own indirect jump, so
 * that the processor predicts each by what came before it.
 */
#include "vm/interp/observers.h"
#include "vm/interp/run/activation.h"
#include "vm/interp/run/handlers.h"
#include "vm/interp/run/quick_arrays.h"
#include "vm/interp/run/quick_objects.h"

#include <alloca.h>

ALWAYS_INLINE Step run_general(Machine *m, Exec *exec, OperandRole x_role)
{
    save_pc(m);
    ExecResult result = exec(running_func(m), m->pc, m->slots);
    if (LIKELY(result == EXEC_NEXT))
        return next(m);
    return x_role == ROLE_TARGET && result == EXEC_JUMP ? branch(m, true) : STEP_THROWN;
}

ALWAYS_INLINE void point_at(Machine *m, Frame *frame, const FuncDecl *decl, const Insn *pc)
{
    m->pc = pc;
    m->slots = frame->slots;
    m->constants = decl->constants;
}

/* Most frames get one of two sizes, so that their address and their clearing do not wait for a load. */
enum { SMALL_FRAME_SLOTS = 8, MEDIUM_FRAME_SLOTS = 16 };

/* `slot_count` is a multiple of eight. */
ALWAYS_INLINE Frame *cleared(Frame *frame, size_t slot_count)
{
    for (Value *run = frame->slots; run < frame->slots + slot_count; run += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            run[i].type = TYPE_UNDEF;
    }
    return frame;
}

ALWAYS_INLINE void begin_call(Machine *m, Frame *frame, Func *func, CallContext context, const Value *args,
                              uint32_t argc, void *native_frame)
{
    const FuncDecl *decl = func->decl;
    point_at(m, frame, decl, decl->code);
    frame->func = func;
    frame->pc = m->pc;
    frame->variables = NULL;
    bind_arguments(decl, context, args, argc, frame->slots);
    frame_link(frame, native_frame);
    count_call(func);
}

static Value returned_value(const Func *func, const Insn *pc, Value *slots)
{
    if (!operand_is_present(pc->b))
        return value_null();
    bool is_ref = pc->mode && operand_at(func, slots, pc->b)->type == TYPE_REF;
    Value value = is_ref ? operand_take_raw(func, slots, pc->b) : operand_take(func, slots, pc->b);
    return exception_pending() ? value_thrown() : value;
}

/* Only labels and jumps are here; the handlers' code is in functions. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): a statement
#define DISPATCH(machine) goto *labels[__atomic_load_n(&(machine).pc->handler, __ATOMIC_RELAXED)]

/* Runs `resumed` or, if that is NULL, a whole call: one C frame per PHP call, not two. */
// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity): one label per handler
static Value run(Func *func, CallContext context, const Value *args, uint32_t argc, Frame *resumed)
{
    // clang-format off
    static const void *const labels[HANDLER_COUNT] = {
        &&unchosen,
#define OP(NAME, ...) &&general_##NAME,
#include "vm/bytecode/opcodes.def"
#undef OP
#define FORMS_OF(OPCODE)
#define QUICK(OPCODE, handler, mode, a, b, c, d) &&QUICK_NAME(quick, OPCODE, mode, a, b, c, d),
#include "vm/interp/run/quick.def"
#undef QUICK
    };
    Machine m;
    FrameStatus status;
    if (resumed) {
        point_at(&m, resumed, resumed->func->decl, resumed->pc);
        DISPATCH(m);
    }
    Frame *frame;
    if (func->decl->slot_count <= SMALL_FRAME_SLOTS)
        frame = cleared(alloca(sizeof(Frame) + SMALL_FRAME_SLOTS * sizeof(Value)), SMALL_FRAME_SLOTS);
    else if (func->decl->slot_count <= MEDIUM_FRAME_SLOTS)
        frame = cleared(alloca(sizeof(Frame) + MEDIUM_FRAME_SLOTS * sizeof(Value)), MEDIUM_FRAME_SLOTS);
    else
        frame = cleared(alloca(sizeof(Frame) + align_up(func->decl->slot_count, 8) * sizeof(Value)), align_up(func->decl->slot_count, 8));
    begin_call(&m, frame, func, context, args, argc, __builtin_frame_address(0));
    if (UNLIKELY(!request_poll()))
        goto thrown;
    if (!jit_hooks.entry_is_hot)
        DISPATCH(m);
    status = run_translation(frame_of_slots(m.slots), 0);
    goto proceed;

#define QUICK(OPCODE, handler, mode, a, b, c, d) \
    QUICK_NAME(quick, OPCODE, mode, a, b, c, d): { \
        static const Form form = {OP_##OPCODE, mode, KINDS_##a, KINDS_##b, KINDS_##c, KINDS_##d}; \
        switch (quick_##handler(&m, &form)) { \
        case STEP_DONE: DISPATCH(m); \
        case STEP_DECLINED: goto general_##OPCODE; \
        case STEP_THROWN: goto thrown; \
        case STEP_RETURNS: goto finish; \
        } \
    }
#include "vm/interp/run/quick.def"
#undef QUICK
#undef FORMS_OF

#define OP(NAME, name, a, b, c, d, x, flags) \
    general_##NAME: \
    if (OP_##NAME == OP_JUMP) goto jump; \
    if (OP_##NAME == OP_LOOP) goto loop; \
    if (OP_##NAME == OP_SWITCH) goto jump_by_table; \
    if (OP_##NAME == OP_RETURN) goto leave; \
    if (run_general(&m, (flags) & OP_CONTROL ? NULL : exec_##name, ROLE_##x) == STEP_THROWN) goto thrown; \
    if ((flags) & OP_SUSPENDS) goto suspend; \
    DISPATCH(m);
#include "vm/bytecode/opcodes.def"
#undef OP
    // clang-format on

unchosen:
    handler_choose(running_func(&m), m.pc);
    DISPATCH(m);

jump:
    m.pc += m.pc->x;
    DISPATCH(m);

jump_by_table:
    m.pc += switch_distance(running_func(&m)->decl, m.pc, value_deref(*input(&m, KINDS_V, m.pc->b)));
    DISPATCH(m);

loop : {
    uint32_t entry = m.pc->a;
    save_pc(&m);
    if (UNLIKELY(!request_poll()))
        goto thrown;
    m.pc += m.pc->x;
    if (!jit_hooks.entry_is_hot)
        DISPATCH(m);
    save_pc(&m);
    status = offer_to_jit(frame_of_slots(m.slots), entry);
}
proceed:
    if (LIKELY(status != FRAME_THROWS))
        goto go_on;
thrown:
    status = frame_catch(frame_of_slots(m.slots));
go_on:
    if (LIKELY(status == FRAME_CONTINUES)) {
        m.pc = frame_of_slots(m.slots)->pc;
        DISPATCH(m);
    }
    give_back(&m, status == FRAME_THROWS ? value_thrown() : value_undef());
    goto finish;

suspend:
    save_pc(&m);
    return value_undef();

leave:
    save_pc(&m);
    give_back(&m, returned_value(running_func(&m), m.pc, m.slots));
    if (UNLIKELY(m.result_type == TYPE_THROWN))
        goto thrown;
    if (is_discarded(&m, m.pc)) {
        value_release((Value){.integer = m.result_payload, .type = m.result_type});
        give_back(&m, value_null());
    }
finish:
    if (!resumed) {
        request->frame = frame_of_slots(m.slots)->caller;
        frame_empty(frame_of_slots(m.slots));
        if (exception_pending())
            return abandon_result((Value){.integer = m.result_payload, .type = m.result_type});
    }
    return (Value){.integer = m.result_payload, .type = m.result_type};
}

Value interpret(Frame *frame)
{
    return run(NULL, (CallContext){0}, NULL, 0, frame);
}

static NOINLINE Value call_counted(Func *func, CallContext context, Value *args, uint32_t argc)
{
    if (count_arrival(func, 0) && func->entry != interp_call && !(func->decl->flags & FUNC_DEPRECATED) &&
        !func_is_observed(func))
        return atomic_load(&func->entry)(func, context, args, argc);
    return run(func, context, args, argc, NULL);
}

Value interp_call(Func *func, CallContext context, Value *args, uint32_t argc)
{
    return jit_hooks.entry_is_hot ? call_counted(func, context, args, argc)
                                  : run(func, context, args, argc, NULL);
}
