/*
 * Encodes each step.
 *
 * A conditional branch reaches 1 MB, and the cold area is further away than that. So the hot code has a
 * tail: its exits, and a jump for each cold block that it branches to, of one instruction each.
 */
#include "arm64/emitter.h"

static void emit_move(Emitter *emitter, Location to, Location from)
{
    if (to.kind == LOCATION_REGISTER) {
        arm64_load_location(emitter, to.index, from);
        return;
    }
    Register reg = arm64_in_register_or_zero(emitter, from, SCRATCH);
    arm64_emit_access(emitter, ARM64_STORE, W64, reg, arm64_frame_address(emitter, to.index, W64));
}

static void emit_access(Emitter *emitter, const Step *step, Arm64Access access, Register reg)
{
    Vwidth width = step->inst->width;
    arm64_emit_access(emitter, access, width, reg, arm64_address(emitter, step, width));
}

static void add_to_memory(Emitter *emitter, const Step *step)
{
    Vwidth width = step->inst->width;
    Arm64Address address = arm64_address(emitter, step, width);
    arm64_access(emitter->as, ARM64_LOAD, width, SCRATCH, address);
    arm64_apply(emitter, ARM64_ADD, at_least_32_bits(width), SCRATCH, SCRATCH, step->inputs[IN_A]);
    arm64_access(emitter->as, ARM64_STORE, width, SCRATCH, address);
}

static Label label_within_reach(Emitter *emitter, const Vblock *target)
{
    if (!target->is_cold || emitter->block->is_cold)
        return emitter_label_of(emitter, target);
    Label *veneer = &((Arm64State *)emitter->own)->veneers[target->order];
    if (!veneer->id) {
        SectionId previous = assembler_switch_section(emitter->as, SECTION_HOT_TAIL);
        *veneer = assembler_label_here(emitter->as);
        arm64_jump(emitter->as, emitter_label_of(emitter, target));
        assembler_switch_section(emitter->as, previous);
    }
    return *veneer;
}

static void emit_branch(Emitter *emitter, Arm64Test test)
{
    BranchPlan plan = emitter_plan_branch(emitter);
    arm64_jump_if(emitter->as, plan.jumps_if_false ? arm64_if_not(test) : test,
                  label_within_reach(emitter, plan.taken));
    emitter_go_to(emitter, plan.otherwise);
}

static void emit_terminator(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    switch ((Vop)step->inst->op) {
    case VOP_BRANCH: emit_branch(emitter, arm64_emit_test(emitter, step)); break;
    case VOP_JUMP_TABLE:
        arm64_move_label(as, SCRATCH, emitter_jump_table(emitter));
        arm64_access(as, ARM64_LOAD, W64, SCRATCH,
                     (Arm64Address){SCRATCH, step->inputs[IN_A].index, true, 0});
        arm64_jump_to_register(as, SCRATCH);
        break;
    case VOP_RETURN:
        arm64_unlink_frame(as, emitter->allocation->frame_size);
        arm64_return(as, LR);
        break;
    case VOP_TRAP: arm64_trap(as); break;
    default: UNREACHABLE();
    }
}

static void emit_step(Emitter *emitter, const Step *step)
{
    Vop op = step->inst->op;
    switch (op) {
    case VOP_ADDRESS_OF: arm64_emit_address_of(emitter, step); break;
    case VOP_LOAD: emit_access(emitter, step, ARM64_LOAD, step->result.index); break;
    case VOP_STORE:
        emit_access(emitter, step, ARM64_STORE,
                    arm64_in_register_or_zero(emitter, step->inputs[IN_A], SCRATCH));
        break;
    case VOP_ADD_TO_MEMORY: add_to_memory(emitter, step); break;
    case VOP_ADD_CHECKED:
    case VOP_SUB_CHECKED:
    case VOP_MUL_CHECKED: arm64_emit_checked(emitter, step); break;
    case VOP_SET: arm64_emit_set(emitter, step); break;
    case VOP_SELECT: arm64_emit_select(emitter, step); break;
    case VOP_EXIT_IF: {
        Arm64Test test = arm64_emit_test(emitter, step);
        arm64_jump_if(emitter->as, test, emitter_exit_stub(emitter, step));
        break;
    }
    case VOP_CALL_LEAF:
    case VOP_CALL_FULL: arm64_emit_call(emitter, step); break;
    case VOP_CALL_PRESERVING: arm64_emit_preserving_call(emitter, step); break;
    default:
        if (vop_is(op, VOP_ENDS_BLOCK))
            emit_terminator(emitter, step);
        else if (vop_is(op, VOP_INTEGER))
            arm64_emit_integer(emitter, step);
        else
            arm64_emit_double(emitter, step);
    }
}

static void emit_prologue(Emitter *emitter)
{
    arm64_link_frame(emitter->as);
    if (emitter->allocation->frame_size)
        arm64_add_constant(emitter->as, SP, SP, -(int64_t)emitter->allocation->frame_size);
}

/* An exit's return address names its site, and so must be within the code, even if nothing returns there. */
static void end_section(Assembler *as, SectionId id)
{
    const Section *section = &as->sections[id];
    const Mark *last = section->marks.count ? &vec_last(&section->marks) : NULL;
    if (last && last->kind == MARK_SITE && last->at == section->bytes.count) {
        assembler_switch_section(as, id);
        arm64_trap(as);
    }
}

static void emit_ends(Emitter *emitter)
{
    for (SectionId section = 0; section < SECTION_DATA; section++)
        end_section(emitter->as, section);
}

void arm64_emit(Assembly *assembly)
{
    static const Encoder encoder = {
        .relocator = &arm64_relocator,
        .prologue = emit_prologue,
        .move = emit_move,
        .step = emit_step,
        .jump = arm64_jump,
        .exit = arm64_emit_exit,
        .finish = emit_ends,
        .exits_of_hot_code = SECTION_HOT_TAIL,
        .loop_alignment = 16,
    };
    const Vunit *unit = assembly->allocation.unit;
    emit_blocks(assembly, &encoder,
                &(Arm64State){.veneers = arena_array(unit->arena, Label, unit->order.count)});
}
