/* Frames, calls and exits. arm64/stubs.c has the other side of their conventions. */
#include "arm64/emitter.h"

void arm64_link_frame(Assembler *as)
{
    arm64_access_pair(as, ARM64_STORE, W64, FP, LR, arm64_at(SP, -(int32_t)sizeof(NativeFrame)),
                      ARM64_PRE_INDEX);
    arm64_alu_immediate(as, ARM64_ADD, W64, FP, SP, 0);
}

void arm64_unlink_frame(Assembler *as, bool has_moved)
{
    if (has_moved)
        arm64_alu_immediate(as, ARM64_ADD, W64, SP, FP, 0);
    arm64_access_pair(as, ARM64_LOAD, W64, FP, LR, arm64_at(SP, sizeof(NativeFrame)), ARM64_POST_INDEX);
}

/* The shared stub returns for the unit, so an exit is one instruction. */
void arm64_emit_exit(Emitter *emitter, const Step *step)
{
    arm64_call_address(emitter->as, (intptr_t)emitter->machine->stubs.exit);
    emitter_add_exit_site(emitter, step);
}

/* C leaves the upper bits of a narrow result undefined. */
static void exit_on_result(Emitter *emitter, const Step *step, Register word)
{
    VcallExit exit = step->inst->site->exit;
    if (exit.width) {
        Arm64Test test = arm64_test_constant(emitter->as, exit.cc, exit.width, word, exit.value);
        arm64_jump_if(emitter->as, test, emitter_exit_stub(emitter, step));
    }
}

static bool is_direct(const Emitter *emitter, const Step *step, int64_t *address)
{
    return arm64_is_constant(emitter, step->inputs[IN_A], address) &&
           arm64_is_within(emitter->machine, *address, BRANCH_RANGE);
}

void arm64_emit_call(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    int64_t address;
    if (step->inst->memory_inputs) {
        arm64_access(as, ARM64_LOAD, W64, SCRATCH, arm64_address(emitter, step, W64));
        arm64_call_register(as, SCRATCH);
    } else if (!step->inst->inputs[IN_A].id) {
        arm64_call_label(as, emitter->block_labels[0]);
    } else if (is_direct(emitter, step, &address)) {
        arm64_call_address(as, address);
    } else {
        arm64_call_register(as, arm64_in_register(emitter, step->inputs[IN_A], SCRATCH));
    }
    if (step->inst->op == VOP_CALL_FULL) {
        emitter_add_call_site(emitter, step);
        exit_on_result(emitter, step, emitter->machine->target->word_results[step->inst->site->exit.word]);
    }
}

/* Loading an operand may use ADDRESS_SCRATCH, so the one that goes there is loaded last. */
void arm64_emit_preserving_call(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Arm64State *state = emitter->own;
    uint32_t count = 0;
    while (count < VASM_MAX_PRESERVING_ARGUMENTS && step->inst->inputs[IN_B + count].id)
        count++;
    if (count > 1) {
        Register second = arm64_in_register_or_zero(emitter, step->inputs[IN_C], SCRATCH);
        Register third =
            count > 2 ? arm64_in_register_or_zero(emitter, step->inputs[IN_D], ADDRESS_SCRATCH) : ZR;
        state->pushed = 2 * WORD;
        arm64_access_pair(as, ARM64_STORE, W64, second, third, arm64_at(SP, -state->pushed), ARM64_PRE_INDEX);
    }
    arm64_load_location(emitter, SCRATCH, step->inputs[IN_A]);
    if (count)
        arm64_load_location(emitter, ADDRESS_SCRATCH, step->inputs[IN_B]);
    arm64_call_address(as, (intptr_t)emitter->machine->stubs.preserving_call[step->holds_doubles][count]);
    state->pushed = 0;
    emitter_add_call_site(emitter, step);
    exit_on_result(emitter, step, SCRATCH);
    if (step->inst->result.id)
        arm64_move(as, step->result.index, SCRATCH);
}
