/* Arithmetic. No operation on doubles is fused with another, so that results are those of every target. */
#include "arm64/emitter.h"

enum { OVERFLOW_FLAG = 1 };

Arm64Alu arm64_alu_for(Vop op)
{
    switch (op) {
    case VOP_ADD: return ARM64_ADD;
    case VOP_SUB: return ARM64_SUB;
    case VOP_AND: return ARM64_AND;
    case VOP_OR: return ARM64_ORR;
    case VOP_XOR: return ARM64_EOR;
    case VOP_ADD_CHECKED: return ARM64_ADDS;
    case VOP_SUB_CHECKED: return ARM64_SUBS;
    default: UNREACHABLE();
    }
}

static Arm64Shift shift_for(Vop op)
{
    return op == VOP_SHL ? ARM64_LSL : op == VOP_SHR ? ARM64_LSR : ARM64_ASR;
}

void arm64_apply(Emitter *emitter, Arm64Alu op, Vwidth width, Register to, Register a, Location b)
{
    int64_t value;
    if (arm64_is_constant(emitter, b, &value) && arm64_alu_takes(op, width, value))
        arm64_alu_immediate(emitter->as, op, width, to, a, value);
    else
        arm64_alu(emitter->as, op, width, to, a, arm64_in_register(emitter, b, ADDRESS_SCRATCH));
}

/* A constant first operand of an AND is a mask of low bits, which all lie within the shifted second one. */
static void emit_with_shift(Emitter *emitter, const Step *step)
{
    const Vinst *inst = step->inst;
    Register b = step->inputs[IN_B].index;
    int64_t mask;
    if (arm64_is_constant(emitter, step->inputs[IN_A], &mask))
        arm64_extract(emitter->as, inst->width, step->result.index, b, inst->shift.count,
                      (unsigned)__builtin_popcountll((uint64_t)mask));
    else
        arm64_alu_shifted(emitter->as, arm64_alu_for(inst->op), inst->width, step->result.index,
                          step->inputs[IN_A].index, b, shift_for(inst->shift.op), inst->shift.count);
}

static void emit_shift(Emitter *emitter, const Step *step)
{
    static const Arm64Binary by_register[] = {ARM64_LSLV, ARM64_LSRV, ARM64_ASRV};
    Vwidth width = step->inst->width;
    Arm64Shift shift = shift_for(step->inst->op);
    Register a = step->inputs[IN_A].index;
    int64_t count;
    if (arm64_is_constant(emitter, step->inputs[IN_B], &count))
        arm64_shift(emitter->as, shift, width, step->result.index, a, (unsigned)count & (8 * width - 1));
    else
        arm64_binary(emitter->as, by_register[shift], width, step->result.index, a, step->inputs[IN_B].index);
}

void arm64_emit_integer(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Vop op = step->inst->op;
    Vwidth width = step->inst->width;
    Register result = step->result.index;
    Register a = step->inputs[IN_A].index;
    Register b = step->inputs[IN_B].index;
    switch (op) {
    case VOP_MUL: arm64_binary(as, ARM64_MUL, width, result, a, b); break;
    case VOP_MUL_HIGH: arm64_binary(as, ARM64_SMULH, W64, result, a, b); break;
    case VOP_MUL_ADD:
    case VOP_MUL_SUB:
        arm64_multiply_add(as, op == VOP_MUL_SUB, width, result, a, b, step->inputs[IN_C].index);
        break;
    case VOP_DIV: arm64_binary(as, ARM64_SDIV, width, result, a, b); break;
    case VOP_REM:
        arm64_binary(as, ARM64_SDIV, width, SCRATCH, a, b);
        arm64_multiply_add(as, true, width, result, SCRATCH, b, a);
        break;
    case VOP_SHL:
    case VOP_SHR:
    case VOP_SAR: emit_shift(emitter, step); break;
    case VOP_NEG: arm64_alu(as, ARM64_SUB, width, result, ZR, a); break;
    case VOP_ZERO_EXTEND:
    case VOP_SIGN_EXTEND: arm64_extend(as, op == VOP_SIGN_EXTEND, width, result, a); break;
    default:
        if (step->inst->shift.count)
            emit_with_shift(emitter, step);
        else
            arm64_apply(emitter, arm64_alu_for(op), width, result, a, step->inputs[IN_B]);
    }
}

/* The product fits if its upper half only repeats the sign of the lower. */
Arm64Condition arm64_multiply_checking(Assembler *as, Vwidth width, Register to, Register a, Register b)
{
    if (width == W32) {
        arm64_binary(as, ARM64_SMULL, W64, ADDRESS_SCRATCH, a, b);
        arm64_alu_extended(as, ARM64_SUBS, ZR, ADDRESS_SCRATCH, ADDRESS_SCRATCH, ARM64_SXTW);
        arm64_extend(as, false, W32, to, ADDRESS_SCRATCH);
    } else {
        arm64_binary(as, ARM64_SMULH, W64, ADDRESS_SCRATCH, a, b);
        arm64_binary(as, ARM64_MUL, W64, to, a, b);
        arm64_alu_shifted(as, ARM64_SUBS, W64, ZR, ADDRESS_SCRATCH, to, ARM64_ASR, 63);
    }
    return ARM64_NE;
}

/* An exit stub that first takes back an addition or subtraction whose result has replaced one operand. */
static Label undoing_stub(Emitter *emitter, const Step *step)
{
    Register result = step->result.index;
    bool adds = step->inst->op == VOP_ADD_CHECKED;
    ExitStub stub = emitter_begin_exit_stub(emitter);
    if (location_equal(step->inputs[IN_A], step->result))
        arm64_apply(emitter, adds ? ARM64_SUB : ARM64_ADD, W64, result, result, step->inputs[IN_B]);
    else if (adds)
        arm64_alu(emitter->as, ARM64_SUB, W64, result, result, step->inputs[IN_A].index);
    else
        arm64_alu(emitter->as, ARM64_SUB, W64, result, step->inputs[IN_A].index, result);
    return emitter_end_exit_stub(emitter, stub, step);
}

void arm64_emit_checked(Emitter *emitter, const Step *step)
{
    const Vinst *inst = step->inst;
    Register result = step->result.index;
    Register a = step->inputs[IN_A].index;
    bool must_undo = emitter_state_holds(emitter, step, result);
    bool can_undo =
        inst->op != VOP_MUL_CHECKED && inst->width == W64 &&
        location_equal(step->inputs[IN_A], step->result) != location_equal(step->inputs[IN_B], step->result);
    Register reg = must_undo && !can_undo ? SCRATCH : result;
    Arm64Condition overflowed = ARM64_VS;
    if (inst->op == VOP_MUL_CHECKED)
        overflowed = arm64_multiply_checking(emitter->as, inst->width, reg, a, step->inputs[IN_B].index);
    else
        arm64_apply(emitter, arm64_alu_for(inst->op), inst->width, reg, a, step->inputs[IN_B]);
    Label stub = must_undo && can_undo ? undoing_stub(emitter, step) : emitter_exit_stub(emitter, step);
    arm64_jump_if(emitter->as, arm64_if(overflowed), stub);
    arm64_move(emitter->as, result, reg);
}

/* fcvtzs gives 0 for a NaN and INT64_MAX for what is too large, which no double in range converts to. */
static void emit_double_to_int(Assembler *as, Register result, Register a)
{
    arm64_unary(as, ARM64_FCVTZS, result, a);
    arm64_compare_doubles(as, a, a);
    arm64_compare_negative_if(as, ARM64_VC, result, 1, OVERFLOW_FLAG);
    arm64_move_integer(as, SCRATCH, (uint64_t)INT64_MIN);
    arm64_select(as, ARM64_VS, result, SCRATCH, result);
}

void arm64_emit_double(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Register result = step->result.index;
    Register a = step->inputs[IN_A].index;
    Register b = step->inputs[IN_B].index;
    switch (step->inst->op) {
    case VOP_FADD: arm64_binary(as, ARM64_FADD, W64, result, a, b); break;
    case VOP_FSUB: arm64_binary(as, ARM64_FSUB, W64, result, a, b); break;
    case VOP_FMUL: arm64_binary(as, ARM64_FMUL, W64, result, a, b); break;
    case VOP_FDIV: arm64_binary(as, ARM64_FDIV, W64, result, a, b); break;
    case VOP_FSQRT: arm64_unary(as, ARM64_FSQRT, result, a); break;
    case VOP_FABS: arm64_unary(as, ARM64_FABS, result, a); break;
    case VOP_FFLOOR: arm64_unary(as, ARM64_FRINTM, result, a); break;
    case VOP_FCEIL: arm64_unary(as, ARM64_FRINTP, result, a); break;
    case VOP_INT_TO_DOUBLE: arm64_unary(as, ARM64_SCVTF, result, a); break;
    case VOP_DOUBLE_TO_INT: emit_double_to_int(as, result, a); break;
    case VOP_BITS_TO_DOUBLE:
    case VOP_DOUBLE_TO_BITS: arm64_move(as, result, a); break;
    default: UNREACHABLE();
    }
}
