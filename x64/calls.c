/* Calls and exits. x64/stubs.c has the other side of their conventions. */
#include "x64/emitter.h"

/* The shared stub comes back here and the unit itself returns, which keeps the return predictor in step. */
void x64_emit_exit(Emitter *emitter, const Step *step)
{
    x64_call(emitter->as, immediate((intptr_t)emitter->machine->stubs.exit));
    emitter_add_exit_site(emitter, step);
    x64_plain(emitter->as, X64_LEAVE);
    x64_plain(emitter->as, X64_RET);
}

static void exit_on_result(Emitter *emitter, const Step *step, Register word)
{
    VcallExit exit = step->inst->site->exit;
    if (exit.width) {
        Flags flags =
            x64_compare_integers(emitter, exit.cc, exit.width, reg_operand(word), immediate(exit.value));
        x64_jump_if(emitter, flags, emitter_exit_stub(emitter, step));
    }
}

static Operand callee_operand(Emitter *emitter, const Step *step)
{
    Operand callee = x64_input(emitter, step, IN_A);
    bool is_direct = callee.kind == OPERAND_IMMEDIATE && x64_can_reach(emitter->machine, callee.value);
    return is_direct ? callee : x64_as_register_or_memory(emitter, callee);
}

void x64_emit_call(Emitter *emitter, const Step *step)
{
    if (step->inst->inputs[IN_A].id || step->inst->memory_inputs)
        x64_call(emitter->as, callee_operand(emitter, step));
    else
        x64_call_label(emitter->as, emitter->block_labels[0]);
    if (step->inst->op == VOP_CALL_FULL) {
        emitter_add_call_site(emitter, step);
        exit_on_result(emitter, step, emitter->machine->target->word_results[step->inst->site->exit.word]);
    }
}

void x64_emit_preserving_call(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    uint32_t count = 0;
    for (Vinput input = IN_D; input >= IN_B; input--) {
        if (!step->inst->inputs[input].id)
            continue;
        Operand argument = x64_input(emitter, step, input);
        x64_push(as, is_memory(argument) ? argument : x64_as_register_or_immediate(emitter, W64, argument));
        count++;
    }
    Operand callee = x64_input(emitter, step, IN_A);
    if (callee.kind == OPERAND_IMMEDIATE && x64_can_reach(emitter->machine, callee.value))
        x64_lea(as, W64, SCRATCH, memory_at_address(callee.value));
    else
        x64_move(as, reg_operand(SCRATCH), callee);
    x64_call(as, immediate((intptr_t)emitter->machine->stubs.preserving_call[step->holds_doubles][count]));
    emitter_add_call_site(emitter, step);
    exit_on_result(emitter, step, SCRATCH);
    if (step->inst->result.id)
        x64_move(as, reg_operand(step->result.index), reg_operand(SCRATCH));
}
