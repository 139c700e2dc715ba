/*
 * All the work of the profiling tier is here, so that a translation is little more than a row of calls: it
 * is quick to make and small to keep, though most run only a few hundred times.
 */
#include "profiling/step.h"

#include "base/race_notes.h"
#include "profiling/profile.h"
#include "vm/interp/exec/operands.h"
#include "vm/interp/frame.h"

/* The period is a prime, so that few patterns in the data can hide between the samples. */
enum { RUNS_ALWAYS_RECORDED = 24, SAMPLING_PERIOD = 7 };

RACES_ON_PURPOSE uint32_t count_up(uint32_t *counter)
{
    return ++*counter;
}

static NOINLINE void sample(FuncProfile *profile, const Insn *pc, const Value *slots)
{
    if (profile_try_lock(profile)) {
        profile_record(profile, pc, slots);
        profile_unlock(profile);
    }
}

ALWAYS_INLINE void arrive(const Func *func, const Value *slots, uint32_t index)
{
    FuncProfile *profile = func->profile;
    SiteProfile *site = &profile->sites[index];
    uint32_t count = count_up(&site->count);
    if ((count <= RUNS_ALWAYS_RECORDED || count % SAMPLING_PERIOD == 0) && site->parts)
        sample(profile, &func->decl->code[index], slots);
}

ALWAYS_INLINE ExecResult step(Value *slots, uint32_t index, Exec *exec, bool may_jump)
{
    Func *func = frame_of_slots(slots)->func;
    arrive(func, slots, index);
    ExecResult result = exec(func, &func->decl->code[index], slots);
    if (may_jump && result == EXEC_JUMP)
        count_up(&func->profile->sites[index].taken);
    return result;
}

#define OP(NAME, name, a, b, c, d, x, flags) \
    static ExecResult step_##name(Value *slots, uint32_t index) \
    { \
        return (flags)&OP_CONTROL ? EXEC_NEXT : step(slots, index, exec_##name, ROLE_##x == ROLE_TARGET); \
    }
#include "vm/bytecode/opcodes.def"
#undef OP

#define OP(NAME, name, a, b, c, d, x, flags) [OP_##NAME] = (flags)&OP_CONTROL ? NULL : step_##name,
ProfiledStep *const profiled_steps[OPCODE_COUNT] = {
#include "vm/bytecode/opcodes.def"
};
#undef OP

int32_t profile_control(Value *slots, uint32_t index)
{
    const Func *func = frame_of_slots(slots)->func;
    const Insn *pc = &func->decl->code[index];
    arrive(func, slots, index);
    return pc->opcode == OP_SWITCH ? switch_distance(func->decl, pc, operand_peek(func, slots, pc->b)) : 0;
}
