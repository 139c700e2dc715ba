/* Encodes each step. */
#include "x64/emitter.h"

/* A double constant is stored as its bits. */
static Operand stored_value(Emitter *emitter, Location from, Vwidth width)
{
    Operand value = from.kind == LOCATION_CONSTANT ? immediate(emitter_constant(emitter, from)->bits)
                                                   : x64_location(emitter, from);
    return x64_as_register_or_immediate(emitter, width, value);
}

static void emit_move(Emitter *emitter, Location to, Location from)
{
    if (to.kind == LOCATION_REGISTER)
        x64_load(emitter, W64, to.index, x64_location(emitter, from));
    else
        x64_store(emitter->as, W64, x64_location(emitter, to), stored_value(emitter, from, W64));
}

static void emit_add_to_memory(Emitter *emitter, const Step *step)
{
    Vwidth width = step->inst->width;
    Operand amount = stored_value(emitter, step->inputs[IN_A], width);
    if (amount.kind == OPERAND_IMMEDIATE && (amount.value == 1 || amount.value == -1))
        x64_increment(emitter->as, width, x64_address(emitter, step), amount.value < 0);
    else
        x64_alu(emitter->as, X64_ADD, width, x64_address(emitter, step), amount);
}

static void emit_branch(Emitter *emitter, Flags flags)
{
    BranchPlan plan = emitter_plan_branch(emitter);
    x64_jump_if(emitter, plan.jumps_if_false ? flags_not(flags) : flags,
                emitter_label_of(emitter, plan.taken));
    emitter_go_to(emitter, plan.otherwise);
}

static void emit_terminator(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    switch ((Vop)step->inst->op) {
    case VOP_BRANCH: emit_branch(emitter, x64_emit_condition(emitter, step)); break;
    case VOP_JUMP_TABLE:
        x64_lea(as, W64, SCRATCH, memory_at_label(emitter_jump_table(emitter)));
        x64_jump_to(as, memory_indexed(SCRATCH, step->inputs[IN_A].index, 8, 0));
        break;
    case VOP_RETURN:
        if (emitter->allocation->frame_size)
            x64_plain(as, X64_LEAVE);
        else
            x64_pop(as, RBP);
        x64_plain(as, X64_RET);
        break;
    case VOP_TRAP: x64_plain(as, X64_UD2); break;
    default: UNREACHABLE();
    }
}

static void emit_step(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Vwidth width = step->inst->width;
    Register result = step->result.index;
    switch ((Vop)step->inst->op) {
    case VOP_BITS_TO_DOUBLE:
    case VOP_DOUBLE_TO_BITS: emit_move(emitter, step->result, step->inputs[IN_A]); break;
    case VOP_ADDRESS_OF: x64_lea(as, W64, result, x64_address(emitter, step)); break;
    case VOP_LOAD: x64_load(emitter, width, result, x64_address(emitter, step)); break;
    case VOP_STORE:
        x64_store(as, width, x64_address(emitter, step), stored_value(emitter, step->inputs[IN_A], width));
        break;
    case VOP_ADD_TO_MEMORY: emit_add_to_memory(emitter, step); break;
    case VOP_ADD:
    case VOP_SUB:
    case VOP_MUL:
    case VOP_AND:
    case VOP_OR:
    case VOP_XOR: x64_emit_binary(emitter, step); break;
    case VOP_MUL_HIGH: x64_emit_multiply_high(emitter, step); break;
    case VOP_DIV:
    case VOP_REM: x64_emit_division(emitter, step); break;
    case VOP_SHL:
    case VOP_SHR:
    case VOP_SAR: x64_emit_shift(emitter, step); break;
    case VOP_NEG:
    case VOP_ZERO_EXTEND:
    case VOP_SIGN_EXTEND:
    case VOP_INT_TO_DOUBLE: x64_emit_unary(emitter, step); break;
    case VOP_ADD_CHECKED:
    case VOP_SUB_CHECKED:
    case VOP_MUL_CHECKED: x64_emit_checked(emitter, step); break;
    case VOP_FADD:
    case VOP_FSUB:
    case VOP_FMUL:
    case VOP_FDIV: x64_emit_double_binary(emitter, step); break;
    case VOP_FSQRT:
    case VOP_FABS:
    case VOP_FFLOOR:
    case VOP_FCEIL:
    case VOP_DOUBLE_TO_INT: x64_emit_double_unary(emitter, step); break;
    case VOP_SET: x64_emit_set(emitter, step); break;
    case VOP_SELECT: x64_emit_select(emitter, step); break;
    case VOP_EXIT_IF: {
        Flags flags = x64_emit_condition(emitter, step);
        x64_jump_if(emitter, flags, emitter_exit_stub(emitter, step));
        break;
    }
    case VOP_CALL_LEAF:
    case VOP_CALL_FULL: x64_emit_call(emitter, step); break;
    case VOP_CALL_PRESERVING: x64_emit_preserving_call(emitter, step); break;
    default: emit_terminator(emitter, step);
    }
}

static void emit_prologue(Emitter *emitter)
{
    x64_push(emitter->as, reg_operand(RBP));
    x64_move(emitter->as, reg_operand(RBP), reg_operand(RSP));
    if (emitter->allocation->frame_size)
        x64_alu(emitter->as, X64_SUB, W64, reg_operand(RSP), immediate(emitter->allocation->frame_size));
}

static void emit_jump(Assembler *as, Label label)
{
    x64_jump(as, X64_ALWAYS, label);
}

void x64_emit(Assembly *assembly)
{
    static const Encoder encoder = {
        .relocator = &x64_relocator,
        .prologue = emit_prologue,
        .move = emit_move,
        .step = emit_step,
        .jump = emit_jump,
        .exit = x64_emit_exit,
        .exits_of_hot_code = SECTION_EXITS,
        .loop_alignment = 32,
    };
    emit_blocks(assembly, &encoder, &(Masks){0});
}
