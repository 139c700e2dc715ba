/* Most exits are never taken, so a wrong frame state could lie unseen. This makes a test take them all. */
#include "hhir/passes/passes.h"

/* The exit is a handover, which does not count against the region. */
static void add_exit_before(IrUnit *unit, Instr *instr, uint32_t period)
{
    Instr *is_spared = ir_instr(unit, IR_CALL_HELPER, type_of(T_BOOL), EXTRA(Helper, HELPER_IS_SPARED),
                                ARGS(ir_int(unit, period)));
    Instr *guard = ir_instr(unit, IR_GUARD, type_of(0), NO_EXTRA, ARGS(is_spared));
    guard->state = arena_copy(unit->arena, instr->state, sizeof(FrameState));
    guard->state->reason = EXIT_HANDOVER;
    ir_insert_before(instr, is_spared);
    ir_insert_before(instr, guard);
}

/* A guard that an append found room may exit only if it did not: the instruction would append again. */
static bool can_exit_needlessly(const Instr *instr)
{
    if (!instr_is(instr, INSTR_EXITS) || instr->op == IR_EXIT || instr->state->reason == EXIT_THROW)
        return false;
    const Instr *tested =
        instr->op == IR_GUARD && instr->args[0]->arg_count ? instr->args[0]->args[0] : instr;
    return tested->op != IR_CALL_HELPER || instr_extra(tested, Helper)->helper != HELPER_SLOT_NEXT;
}

void ir_stress_exits(IrUnit *unit, uint32_t period)
{
    vec_each(block, &unit->order) {
        block_each(instr, *block) {
            if (can_exit_needlessly(instr))
                add_exit_before(unit, instr, period);
        }
    }
}

void ir_stress_polls(IrUnit *unit, uint32_t period)
{
    vec_each(block, &unit->order) {
        block_each(instr, *block) {
            if (instr->op == IR_POLL_IS_QUIET)
                ir_insert_before(instr,
                                 ir_instr(unit, IR_CALL_HELPER, type_of(0), EXTRA(Helper, HELPER_STRESS_POLL),
                                          ARGS(ir_int(unit, period))));
        }
    }
}
