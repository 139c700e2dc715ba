/*
 * The interpreter's loop. Each instruction names its handler: a quick one (see machine.h), or the general
 * one of its opcode, which calls the exec_ function. Every handler ends in its own indirect jump, so
 * that the processor predicts each by what came before it.
 */
#include "vm/interp/run/activation.h"
#include "vm/interp/run/handlers.h"
#include "vm/interp/run/quick_arrays.h"
#include "vm/interp/run/quick_objects.h"

ALWAYS_INLINE Step run_general(Machine *m, Exec *exec, OperandRole x_role)
{
    save_pc(m);
    ExecResult result = exec(running_func(m), m->pc, m->slots);
    if (LIKELY(result == EXEC_NEXT))
        return next(m);
    return x_role == ROLE_TARGET && result == EXEC_JUMP ? branch(m, true) : STEP_THROWN;
}

/* Takes RETURN's operand. */
ALWAYS_INLINE Value returned_value(const Machine *m)
{
    Operand operand = m->pc->b;
    if (UNLIKELY(!operand_is_present(operand)))
        return value_null();
    Value value = value_load(input(m, KINDS_V, operand));
    if (LIKELY(is_plain(value)))
        return own(m, KINDS_V, operand, value);
    save_pc(m);
    const Func *func = running_func(m);
    value = m->pc->mode && value.type == TYPE_REF ? operand_take_raw(func, m->slots, operand)
                                                  : operand_take(func, m->slots, operand);
    return exception_pending() ? value_thrown() : value;
}

/* Only labels and jumps are here; the handlers' code is in functions. */
#define DISPATCH(machine) goto *labels[__atomic_load_n(&(machine).pc->handler, __ATOMIC_RELAXED)]

// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity): one label per handler
Value interpret(Frame *frame)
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
    Machine m = {frame->pc, frame->slots, frame->func->decl->constants};
    FrameStatus status;
    DISPATCH(m);

#define QUICK(OPCODE, handler, mode, a, b, c, d) \
    QUICK_NAME(quick, OPCODE, mode, a, b, c, d): \
    switch (quick_##handler(&m, (Form){OP_##OPCODE, mode, KINDS_##a, KINDS_##b, KINDS_##c, KINDS_##d})) { \
    case STEP_DONE: DISPATCH(m); \
    case STEP_DECLINED: goto general_##OPCODE; \
    case STEP_THROWN: goto thrown; \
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
    handler_choose(m.pc);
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
    if (UNLIKELY(status == FRAME_SUSPENDED))
        return value_undef();
    if (UNLIKELY(status == FRAME_THROWS))
        goto thrown;
    m.pc = frame_of_slots(m.slots)->pc;
    DISPATCH(m);
}

suspend:
    save_pc(&m);
    return value_undef();

leave : {
    Value result = returned_value(&m);
    if (LIKELY(!value_is_thrown(result)))
        return result;
}

thrown:
    status = frame_catch(frame_of_slots(m.slots));
    if (status != FRAME_CONTINUES)
        return status == FRAME_THROWS ? value_thrown() : value_undef();
    m.pc = frame_of_slots(m.slots)->pc;
    DISPATCH(m);
}
