/*
 * Fusing: an instruction takes over the work of one that feeds only it.
 *
 * The first sweep moves pure work: comparisons into their users, and arithmetic into addresses. The second
 * moves loads into their users, which is sound only within a block and with no write between the
 * two. A target that cannot encode the result splits it again when it lowers the unit.
 */
#include "vasm/passes/passes.h"

enum { LARGEST_FUSED_SHIFT = 3 };

typedef struct Fuser {
    Vunit *unit;
    uint32_t *address_uses; /* by Vreg: how many of its uses are as a base or an index */
} Fuser;

static void take_inputs(Vunit *unit, Vinst *inst, Vinst *definition)
{
    for (Vinput input = IN_A; input <= IN_B; input++) {
        inst->inputs[input] = definition->inputs[input];
        vreg_retain(unit, inst->inputs[input]);
    }
    vinst_release(unit, definition);
}

/* Rewrites `set(c) != 0` as c, and `(a & b) != 0` as a test. */
static bool fuse_condition(Vunit *unit, Vinst *inst)
{
    int64_t constant;
    if ((inst->cc != VCC_EQ && inst->cc != VCC_NE) || !vasm_is_constant(unit, inst->inputs[IN_B], &constant))
        return false;
    Vinst *set = vreg_used_once(unit, inst->inputs[IN_A], VOP_SET);
    if (set && (constant == 0 || constant == 1)) {
        bool is_negated = (inst->cc == VCC_EQ) == (constant == 0);
        inst->cc = set->cc ^ is_negated;
        inst->width = set->width;
        take_inputs(unit, inst, set);
        return true;
    }
    Vinst *mask = vreg_used_once(unit, inst->inputs[IN_A], VOP_AND);
    if (mask && constant == 0) {
        inst->cc = inst->cc == VCC_EQ ? VCC_TEST_ZERO : VCC_TEST_NONZERO;
        inst->width = MIN(inst->width, mask->width);
        take_inputs(unit, inst, mask);
    }
    return false;
}

/* The 64-bit `op` that defines a value used only in addresses. */
static Vinst *address_part(const Fuser *fuser, Vreg value, Vop op)
{
    Vinst *definition = vreg_defined_by(fuser->unit, value, op);
    if (!definition || definition->width != W64)
        return NULL;
    return fuser->address_uses[value.id] == vreg_info(fuser->unit, value)->uses ? definition : NULL;
}

/* Gives the instruction an address that no longer uses the result of `absorbed`. */
static bool replace_address(Fuser *fuser, Vinst *inst, Vinst *absorbed, Vaddr address, int64_t offset)
{
    Vunit *unit = fuser->unit;
    if (!fits_int32(offset + address.displacement))
        return false;
    for (Vinput input = IN_BASE; input <= IN_INDEX; input++) {
        vreg_info(unit, inst->inputs[input])->uses--;
        fuser->address_uses[inst->inputs[input].id]--;
    }
    vinst_set_address(inst, vaddr_plus(address, (int32_t)offset));
    for (Vinput input = IN_BASE; input <= IN_INDEX; input++) {
        vreg_retain(unit, inst->inputs[input]);
        fuser->address_uses[inst->inputs[input].id]++;
    }
    if (vreg_info(unit, absorbed->result)->uses == 0) {
        fuser->address_uses[absorbed->inputs[IN_BASE].id]--;
        fuser->address_uses[absorbed->inputs[IN_INDEX].id]--;
    }
    vreg_retain(unit, absorbed->result);
    vinst_release(unit, absorbed);
    return true;
}

static bool fuse_base(Fuser *fuser, Vinst *inst)
{
    Vaddr address = vinst_address(inst);
    Vinst *inner = address_part(fuser, address.base, VOP_ADDRESS_OF);
    if (inner && !(address.index.id && inner->inputs[IN_INDEX].id)) {
        /* A wide scale takes an instruction of its own, which must not be repeated in other blocks. */
        if (inner->scale > 1 << LARGEST_FUSED_SHIFT && vreg_info(fuser->unit, address.base)->uses > 2)
            return false;
        address.base = inner->inputs[IN_BASE];
        if (inner->inputs[IN_INDEX].id)
            address =
                vaddr_indexed(address.base, inner->inputs[IN_INDEX], inner->scale, address.displacement);
        return replace_address(fuser, inst, inner, address, inner->displacement);
    }
    Vinst *sum = address_part(fuser, address.base, VOP_ADD);
    if (!sum)
        return false;
    int64_t offset;
    address.base = sum->inputs[IN_A];
    if (vasm_is_constant(fuser->unit, sum->inputs[IN_B], &offset))
        return fits_int32(offset) && replace_address(fuser, inst, sum, address, offset);
    if (address.index.id)
        return false;
    return replace_address(fuser, inst, sum,
                           vaddr_indexed(address.base, sum->inputs[IN_B], 1, address.displacement), 0);
}

static bool fuse_index(Fuser *fuser, Vinst *inst)
{
    Vaddr address = vinst_address(inst);
    int64_t constant;
    Vinst *shift = address_part(fuser, address.index, VOP_SHL);
    if (shift && vasm_is_constant(fuser->unit, shift->inputs[IN_B], &constant) &&
        (uint64_t)constant <= LARGEST_FUSED_SHIFT && address.scale << constant <= 1 << LARGEST_FUSED_SHIFT) {
        address.index = shift->inputs[IN_A];
        address.scale <<= constant;
        return replace_address(fuser, inst, shift, address, 0);
    }
    Vinst *sum = address_part(fuser, address.index, VOP_ADD);
    if (sum && vasm_is_constant(fuser->unit, sum->inputs[IN_B], &constant) && constant == (int16_t)constant) {
        address.index = sum->inputs[IN_A];
        return replace_address(fuser, inst, sum, address, constant * address.scale);
    }
    return false;
}

/* Narrows a comparison of a zero-extended load with a constant to the load's width, if that is the same. */
static bool narrow_comparison(const Vunit *unit, Vinst *inst, Vwidth width)
{
    int64_t constant;
    if (!vop_is(inst->op, VOP_HAS_CONDITION) || vcc_tests_overflow(inst->cc) ||
        !vasm_is_constant(unit, inst->inputs[IN_B], &constant))
        return false;
    if (!vcc_tests_bits(inst->cc) && sign_extend(constant, inst->width) != zero_extend(constant, width))
        return false;
    if (vcc_is_signed(inst->cc))
        inst->cc += VCC_ULT - VCC_LT;
    inst->width = width;
    return true;
}

/* Loads from `first` on see no write before `inst`. */
static bool fuse_load(Vunit *unit, Vinst *inst, Vinput input, const Vinst *first)
{
    Vinst *load = vreg_used_once(unit, inst->inputs[input], VOP_LOAD);
    if (!load || (uintptr_t)load < (uintptr_t)first || (uintptr_t)load > (uintptr_t)inst)
        return false;
    /* A wider load is as good as a narrower one: memory is little-endian. */
    if (load->width < inst->width && !(input == IN_A && narrow_comparison(unit, inst, load->width)))
        return false;
    vinst_set_address(inst, vinst_address(load));
    inst->inputs[input] = VREG_NONE;
    inst->memory_inputs = input_bit(input);
    vreg_retain(unit, inst->inputs[IN_BASE]);
    vreg_retain(unit, inst->inputs[IN_INDEX]);
    vinst_release(unit, load);
    return true;
}

static void fuse_loads_into(Vunit *unit, Vinst *inst, const Vinst *first)
{
    if (inst->op == VOP_CALL_LEAF || inst->op == VOP_CALL_FULL) {
        fuse_load(unit, inst, IN_A, first);
    } else if (vop_is(inst->op, VOP_HAS_CONDITION) && inst->op != VOP_SELECT) {
        if (!fuse_load(unit, inst, IN_B, first))
            fuse_load(unit, inst, IN_A, first);
    } else if (vop_is(inst->op, VOP_IS_SIMPLE) && !vop_is(inst->op, VOP_MAY_EXIT)) {
        if (!fuse_load(unit, inst, IN_B, first) && vop_is(inst->op, VOP_COMMUTES) &&
            vreg_is_variable(unit, inst->inputs[IN_B]) && fuse_load(unit, inst, IN_A, first))
            vinst_swap_inputs(inst);
    }
}

static void fuse_pure_work(Fuser *fuser, Vinst *inst)
{
    bool fused = vop_is(inst->op, VOP_HAS_CONDITION);
    while (fused)
        fused = fuse_condition(fuser->unit, inst);
    fused = inst->inputs[IN_BASE].id;
    while (fused)
        fused = fuse_base(fuser, inst) || fuse_index(fuser, inst);
}

void vasm_fuse(Vunit *unit)
{
    vasm_count_uses(unit);
    Fuser fuser = {unit, checked_calloc(unit->vregs.count, sizeof(uint32_t))};
    vec_each(block, &unit->order) {
        vec_each(inst, &(*block)->insts) {
            fuser.address_uses[inst->inputs[IN_BASE].id]++;
            fuser.address_uses[inst->inputs[IN_INDEX].id]++;
        }
    }
    vec_each(block, &unit->order) {
        vec_each(inst, &(*block)->insts)
            fuse_pure_work(&fuser, inst);
    }
    free(fuser.address_uses);
    if (!unit->may_fuse_loads)
        return;
    vec_each(block, &unit->order) {
        const Vinst *first = (*block)->insts.items;
        vec_each(inst, &(*block)->insts) {
            fuse_loads_into(unit, inst, first);
            if (vop_is(inst->op, VOP_WRITES))
                first = inst + 1;
        }
    }
}
