/*
 * Prepares a unit for x86-64. The emitter takes almost any operand, by way of the scratch register,
 * so this only adds instructions where one scratch register would not be enough: for addresses that
 * no addressing mode expresses, and for large constants in operations that may need it already.
 */
#include "vasm/lowering.h"
#include "x64/emitter.h"

enum { LARGEST_SCALE = 8 };

static void materialize_unless_immediate(Lowering *lowering, Vreg *value, Vwidth width)
{
    int64_t bits;
    if (!vasm_is_constant(lowering->unit, *value, &bits) || !fits_int32(sign_extend(bits, width)))
        lowering_materialize(lowering, value);
}

/* For use with the largest scale. */
static Vreg scale_index(Lowering *lowering, Vreg index, uint8_t scale)
{
    Vreg count = vasm_int(lowering->unit, __builtin_ctz(scale / LARGEST_SCALE));
    return lowering_append_once(
        lowering, (Vinst){.op = VOP_SHL, .tied_inputs = input_bit(IN_A), .inputs = {index, count}});
}

static bool is_encodable_base(const Lowering *lowering, const Vinst *inst)
{
    const VregInfo *base = vreg_info(lowering->unit, inst->inputs[IN_BASE]);
    if (base->kind == VREG_IS_CONSTANT)
        return !inst->inputs[IN_INDEX].id &&
               x64_can_reach(lowering->machine,
                             (int64_t)((uint64_t)base->bits + (uint64_t)inst->displacement));
    /* The frame's size is added to the displacement later, and must not make it overflow. */
    return inst->displacement == sign_extend(inst->displacement * INT64_C(4), W32) / 4;
}

static void lower_address(Lowering *lowering, Vinst *inst)
{
    if (inst->scale > LARGEST_SCALE) {
        inst->inputs[IN_INDEX] = scale_index(lowering, inst->inputs[IN_INDEX], inst->scale);
        inst->scale = LARGEST_SCALE;
    }
    lowering_materialize(lowering, &inst->inputs[IN_INDEX]);
    if (!is_encodable_base(lowering, inst))
        lowering_materialize(lowering, &inst->inputs[IN_BASE]);
}

static void lower_condition(Lowering *lowering, Vinst *inst)
{
    if (vcc_tests_overflow(inst->cc))
        materialize_unless_immediate(lowering, &inst->inputs[IN_B], inst->width);
    else if (!vcc_compares_doubles(inst->cc) &&
             inst->inputs[IN_A].id != vasm_frame_pointer(lowering->unit).id)
        lowering_materialize(lowering, &inst->inputs[IN_A]);
}

static void lower_shift(Lowering *lowering, Vinst *inst)
{
    inst->slot_inputs = input_bit(IN_A);
    if (vreg_is_constant(lowering->unit, inst->inputs[IN_B])) {
        inst->tied_inputs = input_bit(IN_A);
        return;
    }
    lowering_materialize(lowering, &inst->inputs[IN_B]);
    inst->has_demands = !x64_has_bmi2(lowering->machine);
}

static void lower_arithmetic(Lowering *lowering, Vinst *inst)
{
    if (inst->op == VOP_AND && inst->inputs[IN_B].id == vasm_int(lowering->unit, UINT32_MAX).id) {
        *inst = (Vinst){
            .op = VOP_ZERO_EXTEND, .width = W32, .result = inst->result, .inputs = {inst->inputs[IN_A]}};
        return;
    }
    if (vop_is(inst->op, VOP_INTEGER))
        materialize_unless_immediate(lowering, &inst->inputs[IN_B], inst->width);
    inst->tied_inputs = input_bit(IN_A) | (vop_is(inst->op, VOP_COMMUTES) ? input_bit(IN_B) : 0);
}

static void lower_inst(Lowering *lowering, Vinst *inst)
{
    inst->slot_inputs = input_bit(IN_A) | input_bit(IN_B) | input_bit(IN_C) | input_bit(IN_D);
    if (inst->inputs[IN_BASE].id)
        lower_address(lowering, inst);
    if (vop_is(inst->op, VOP_HAS_CONDITION))
        lower_condition(lowering, inst);
    if (vop_is(inst->op, VOP_IS_SIMPLE))
        lower_arithmetic(lowering, inst);
    switch (inst->op) {
    case VOP_COPY:
    case VOP_NEG:
    case VOP_FSQRT:
    case VOP_FABS:
    case VOP_FFLOOR:
    case VOP_FCEIL: inst->tied_inputs = input_bit(IN_A); break;
    case VOP_SELECT: inst->tied_inputs = input_bit(IN_C) | input_bit(IN_D); break;
    case VOP_SHL:
    case VOP_SHR:
    case VOP_SAR: lower_shift(lowering, inst); break;
    case VOP_MUL_HIGH:
    case VOP_DIV:
    case VOP_REM: inst->has_demands = true; break;
    case VOP_CALL_LEAF:
    case VOP_CALL_FULL: lowering_simplify_callee(lowering, inst); break;
    case VOP_JUMP_TABLE:
        lowering_materialize(lowering, &inst->inputs[IN_A]);
        inst->slot_inputs = 0;
        break;
    default: break;
    }
}

void x64_lower(Vunit *unit, const Machine *machine)
{
    lower_instructions(&(Lowering){.unit = unit, .machine = machine}, lower_inst);
}

Demands x64_demands(const Vinst *inst)
{
    RegisterSet wide = register_bit(RAX) | register_bit(RDX);
    switch (inst->op) {
    case VOP_MUL_HIGH: return (Demands){wide, NO_REGISTER, RDX};
    case VOP_DIV: return (Demands){wide, RAX, RAX};
    case VOP_REM: return (Demands){wide, RAX, RDX};
    default: return (Demands){register_bit(RCX), NO_REGISTER, NO_REGISTER}; /* a shift */
    }
}
