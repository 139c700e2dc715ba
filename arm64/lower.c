/* Prepares a unit for arm64: each operand becomes a register or an immediate, and each address a mode. */
#include "arm64/emitter.h"

static bool is_constant(const Lowering *lowering, Vreg value, int64_t *bits)
{
    return vasm_is_constant(lowering->unit, value, bits);
}

static Vreg address_of(Lowering *lowering, Vaddr address)
{
    Vinst inst = {.op = VOP_ADDRESS_OF};
    vinst_set_address(&inst, address);
    return lowering_append_once(lowering, inst);
}

/* Leaves a base in a register, and a displacement or an index but not both. */
static Vaddr simplify_indexed(Lowering *lowering, Vaddr address)
{
    arm64_want_register(lowering, &address.index);
    int64_t base;
    if (is_constant(lowering, address.base, &base)) {
        address.base = vasm_int(lowering->unit, (int64_t)((uint64_t)base + (uint64_t)address.displacement));
        address.displacement = 0;
    }
    arm64_want_register(lowering, &address.base);
    if (!address.displacement)
        return address;
    return vaddr(address_of(lowering, vaddr_indexed(address.base, address.index, address.scale, 0)),
                 address.displacement);
}

static Vaddr simplify_absolute(Lowering *lowering, int64_t absolute, int32_t low)
{
    Vreg base = vasm_int(lowering->unit, absolute - low);
    arm64_want_register(lowering, &base);
    return vaddr(base, low);
}

static void lower_address(Lowering *lowering, Vinst *inst)
{
    Vaddr address = vinst_address(inst);
    Vwidth width = inst->op == VOP_ADDRESS_OF ? W8 : vop_is(inst->op, VOP_HAS_ADDRESS) ? inst->width : W64;
    bool is_access = inst->op != VOP_ADDRESS_OF;
    int64_t base;
    if (address.index.id) {
        address = simplify_indexed(lowering, address);
        if (is_access && address.scale != 1 && address.scale != width)
            address = vaddr(address_of(lowering, address), 0);
    } else if (is_constant(lowering, address.base, &base)) {
        base = (int64_t)((uint64_t)base + (uint64_t)address.displacement);
        address = simplify_absolute(lowering, base, arm64_low_offset(base, width));
    }
    if (is_access && vreg_is_in_register(lowering->unit, address.base) &&
        !arm64_is_offset(address.displacement, width)) {
        int32_t low = arm64_low_offset(address.displacement, width);
        address = vaddr(address_of(lowering, vaddr(address.base, address.displacement - low)), low);
    }
    vinst_set_address(inst, address);
}

static Vreg extended(Lowering *lowering, Vreg value, Vwidth width, bool is_signed)
{
    int64_t bits;
    if (is_constant(lowering, value, &bits))
        return vasm_int(lowering->unit, is_signed ? sign_extend(bits, width) : zero_extend(bits, width));
    arm64_want_register(lowering, &value);
    return lowering_append_once(
        lowering,
        (Vinst){.op = is_signed ? VOP_SIGN_EXTEND : VOP_ZERO_EXTEND, .width = width, .inputs = {value}});
}

/* A test needs only its mask cut to the width. */
static void widen_condition(Lowering *lowering, Vinst *inst)
{
    if (vcc_positive(inst->cc) == VCC_EQ && inst->inputs[IN_B].id == vasm_int(lowering->unit, 0).id) {
        inst->cc += VCC_TEST_ZERO - VCC_EQ;
        inst->inputs[IN_B] = vasm_int(lowering->unit, -1);
    }
    for (Vinput input = vcc_tests_bits(inst->cc) ? IN_B : IN_A; input <= IN_B; input++)
        inst->inputs[input] = extended(lowering, inst->inputs[input], inst->width, vcc_is_signed(inst->cc));
    inst->width = W32;
}

static void lower_condition(Lowering *lowering, Vinst *inst)
{
    if (inst->width < W32)
        widen_condition(lowering, inst);
    /* The start of the frame area is often the stack pointer, which can be compared as it is. */
    bool compares_frame = vreg_info(lowering->unit, inst->inputs[IN_A])->kind == VREG_IS_FRAME_ADDRESS &&
                          inst->width == W64 && inst->cc <= VCC_UGT;
    if (!compares_frame)
        arm64_want_register(lowering, &inst->inputs[IN_A]);
    int64_t bits;
    if (!is_constant(lowering, inst->inputs[IN_B], &bits) ||
        !arm64_compares_with(inst->cc, inst->width, bits))
        arm64_want_register(lowering, &inst->inputs[IN_B]);
}

static void want_register_unless_taken(Lowering *lowering, Vreg *value, Arm64Alu op, Vwidth width)
{
    int64_t bits;
    if (!is_constant(lowering, *value, &bits) || !arm64_alu_takes(op, width, bits))
        arm64_want_register(lowering, value);
}

/* The zero register stands for 0, and a select can add one to it. */
static void want_register_unless_below(Lowering *lowering, Vreg *value, uint64_t limit)
{
    int64_t bits;
    if (vasm_class_of(lowering->unit, *value) == VCLASS_DOUBLE || !is_constant(lowering, *value, &bits) ||
        (uint64_t)bits >= limit)
        arm64_want_register(lowering, value);
}

/* A double constant is stored as its bits. */
static void lower_store(Lowering *lowering, Vinst *inst)
{
    int64_t bits;
    if (is_constant(lowering, inst->inputs[IN_A], &bits))
        inst->inputs[IN_A] = vasm_int(lowering->unit, zero_extend(bits, inst->width));
    want_register_unless_below(lowering, &inst->inputs[IN_A], 1);
}

static void lower_inputs(Lowering *lowering, Vinst *inst)
{
    Vreg *inputs = inst->inputs;
    switch (inst->op) {
    case VOP_ADD:
    case VOP_SUB:
    case VOP_AND:
    case VOP_OR:
    case VOP_XOR:
    case VOP_ADD_CHECKED:
    case VOP_SUB_CHECKED:
        if (inst->op != VOP_AND || !inst->shift.count)
            arm64_want_register(lowering, &inputs[IN_A]);
        want_register_unless_taken(lowering, &inputs[IN_B], arm64_alu_for(inst->op), inst->width);
        break;
    case VOP_SHL:
    case VOP_SHR:
    case VOP_SAR:
        arm64_want_register(lowering, &inputs[IN_A]);
        if (!vreg_is_constant(lowering->unit, inputs[IN_B]))
            arm64_want_register(lowering, &inputs[IN_B]);
        break;
    case VOP_STORE: lower_store(lowering, inst); break;
    case VOP_ADD_TO_MEMORY:
        want_register_unless_taken(lowering, &inputs[IN_A], ARM64_ADD, at_least_32_bits(inst->width));
        break;
    case VOP_SELECT:
        want_register_unless_below(lowering, &inputs[IN_C], 2);
        want_register_unless_below(lowering, &inputs[IN_D], 2);
        break;
    case VOP_COPY: inst->slot_inputs = inst->tied_inputs = input_bit(IN_A); break;
    case VOP_CALL_PRESERVING:
        inst->slot_inputs = input_bit(IN_A) | input_bit(IN_B) | input_bit(IN_C) | input_bit(IN_D);
        break;
    case VOP_SET:
    case VOP_EXIT_IF:
    case VOP_BRANCH:
    case VOP_CALL_LEAF:
    case VOP_CALL_FULL:
    case VOP_RETURN: break;
    default:
        for (Vinput input = IN_A; input <= IN_C; input++)
            arm64_want_register(lowering, &inputs[input]);
    }
}

static void lower_inst(Lowering *lowering, Vinst *inst)
{
    if (inst->inputs[IN_BASE].id)
        lower_address(lowering, inst);
    if (inst->memory_inputs)
        lowering_simplify_callee(lowering, inst);
    if (vop_is(inst->op, VOP_HAS_CONDITION))
        lower_condition(lowering, inst);
    lower_inputs(lowering, inst);
}

void arm64_lower(Vunit *unit, const Machine *machine)
{
    arm64_combine(unit);
    lower_instructions(&(Lowering){unit, machine, arm64_constants_new(unit)}, lower_inst);
}
