/*
 * Finds the work that arm64 does in one instruction where vasm has two: an operation with a shifted
 * operand, a multiplication with an addition, the two halves of a value, and a count that is compared
 * and then changed. It also drops the extension of what is extended already.
 */
#include "arm64/emitter.h"

#include <stdlib.h>

typedef struct Combiner {
    Vunit *unit;
    uint32_t *narrow_uses; /* by Vreg: how many of its uses ignore the upper 32 bits */
    Vblock *block;
} Combiner;

/* Work from another block may have been put there to run less often. */
static Vinst *feeder(const Combiner *combiner, const Vinst *user, Vinput input, Vop op)
{
    Vinst *definition = vreg_used_once(combiner->unit, user->inputs[input], op);
    bool is_local = (uintptr_t)definition >= (uintptr_t)combiner->block->insts.items &&
                    (uintptr_t)definition < (uintptr_t)user;
    return is_local && definition->width == user->width ? definition : NULL;
}

static void replace_input(Vunit *unit, Vinst *inst, Vinput input, Vreg value)
{
    inst->inputs[input] = value;
    vreg_retain(unit, value);
}

static Vinst *constant_shift(const Combiner *combiner, const Vinst *inst, Vinput input, Vshift *shift)
{
    for (Vop op = VOP_SHL; op <= VOP_SAR; op++) {
        Vinst *definition = feeder(combiner, inst, input, op);
        int64_t count;
        if (definition && vreg_is_variable(combiner->unit, definition->inputs[IN_A]) &&
            vasm_is_constant(combiner->unit, definition->inputs[IN_B], &count)) {
            *shift = (Vshift){op, (uint8_t)(count & (8 * inst->width - 1))};
            return shift->count ? definition : NULL;
        }
    }
    return NULL;
}

/* Whether `shifted & mask` is a field of the unshifted value. */
static bool extracts_field(const Vunit *unit, const Vinst *inst, Vreg mask, Vshift shift)
{
    int64_t bits;
    return inst->op == VOP_AND && shift.op != VOP_SHL && vasm_is_constant(unit, mask, &bits) && bits > 0 &&
           ((uint64_t)bits & ((uint64_t)bits + 1)) == 0 &&
           shift.count + __builtin_popcountll((uint64_t)bits) <= 8 * inst->width;
}

static bool combine_shift(Combiner *combiner, Vinst *inst, Vinput input)
{
    Vshift shift;
    Vinst *definition = constant_shift(combiner, inst, input, &shift);
    Vreg other = inst->inputs[input == IN_A ? IN_B : IN_A];
    if (!definition ||
        !(vreg_is_variable(combiner->unit, other) || extracts_field(combiner->unit, inst, other, shift)))
        return false;
    inst->inputs[IN_A] = other;
    replace_input(combiner->unit, inst, IN_B, definition->inputs[IN_A]);
    inst->shift = shift;
    vinst_release(combiner->unit, definition);
    return true;
}

static bool combine_product(Combiner *combiner, Vinst *inst, Vinput input)
{
    Vinst *product =
        inst->op == VOP_ADD || inst->op == VOP_SUB ? feeder(combiner, inst, input, VOP_MUL) : NULL;
    Vreg other = inst->inputs[input == IN_A ? IN_B : IN_A];
    if (!product || !vreg_is_variable(combiner->unit, other))
        return false;
    inst->op = inst->op == VOP_ADD ? VOP_MUL_ADD : VOP_MUL_SUB;
    inst->inputs[IN_C] = other;
    replace_input(combiner->unit, inst, IN_A, product->inputs[IN_A]);
    replace_input(combiner->unit, inst, IN_B, product->inputs[IN_B]);
    vinst_release(combiner->unit, product);
    return true;
}

static void combine_operands(Combiner *combiner, Vinst *inst)
{
    if (combine_shift(combiner, inst, IN_B) || combine_product(combiner, inst, IN_B))
        return;
    if (vop_is(inst->op, VOP_COMMUTES) && !combine_shift(combiner, inst, IN_A))
        combine_product(combiner, inst, IN_A);
}

/* a * (2^n + 1) is a + (a << n). */
static void combine_factor(Vunit *unit, Vinst *inst)
{
    int64_t factor;
    if (!vreg_is_variable(unit, inst->inputs[IN_A]) || !vasm_is_constant(unit, inst->inputs[IN_B], &factor))
        return;
    uint64_t power = (uint64_t)zero_extend(factor, inst->width) - 1;
    if (power < 2 || __builtin_popcountll(power) != 1)
        return;
    inst->op = VOP_ADD;
    inst->shift = (Vshift){VOP_SHL, (uint8_t)__builtin_ctzll(power)};
    replace_input(unit, inst, IN_B, inst->inputs[IN_A]);
}

/* The machine compares 32 bits at least. That is as good for a narrow value whose other bits are zero. */
static void widen_if_extended(Vunit *unit, Vinst *inst)
{
    const VregInfo *a = vreg_info(unit, inst->inputs[IN_A]);
    const Vinst *source = a->kind == VREG_IS_VARIABLE ? a->definition : NULL;
    int64_t bits;
    if (!source || vcc_is_signed(inst->cc) || !vasm_is_constant(unit, inst->inputs[IN_B], &bits))
        return;
    bool extends = (source->op == VOP_LOAD || source->op == VOP_ZERO_EXTEND) && source->width <= inst->width;
    if (extends || source->op == VOP_SET) {
        inst->inputs[IN_B] = vasm_int(unit, zero_extend(bits, inst->width));
        inst->width = W32;
    }
}

static bool is_general_load(const Vunit *unit, const Vinst *inst, Vwidth width)
{
    return inst->op == VOP_LOAD && inst->width == width &&
           vasm_class_of(unit, inst->result) == VCLASS_GENERAL;
}

static bool lies_at(const Vinst *inst, const Vinst *other, int32_t distance)
{
    return inst->inputs[IN_BASE].id == other->inputs[IN_BASE].id &&
           inst->inputs[IN_INDEX].id == other->inputs[IN_INDEX].id && inst->scale == other->scale &&
           inst->displacement == (int64_t)other->displacement + distance;
}

/* 32 bits that follow a word are loaded as a word too, if no use can tell, so that the two loads pair. */
static void widen_for_pair(const Combiner *combiner, Vinst *half, const Vinst *word)
{
    const Vunit *unit = combiner->unit;
    if (is_general_load(unit, half, W32) && is_general_load(unit, word, W64) && lies_at(half, word, WORD) &&
        combiner->narrow_uses[half->result.id] == vreg_info(unit, half->result)->uses)
        half->width = W64;
}

static void count_narrow_uses(Combiner *combiner, const Vinst *inst)
{
    bool shifts = inst->op >= VOP_SHL && inst->op <= VOP_SAR;
    if (vop_is(inst->op, VOP_HAS_WIDTH) && inst->width <= W32)
        combiner->narrow_uses[inst->inputs[IN_A].id]++;
    if ((vop_is(inst->op, VOP_HAS_WIDTH) && inst->width <= W32) || shifts)
        combiner->narrow_uses[inst->inputs[IN_B].id]++;
}

static Vinst *first_inst(const Vblock *block)
{
    Vinst *inst = block->insts.items;
    while (inst->op == VOP_NOP)
        inst++;
    return inst;
}

/* The block's first instruction, if it adds to what `load` has read, and the block follows only that. */
static Vinst *change_of(const Vblock *block, const Vinst *load)
{
    Vinst *change = first_inst(block);
    bool matches = block->predecessor_count == 1 && change->op == VOP_ADD_TO_MEMORY &&
                   change->width == load->width && lies_at(change, load, 0);
    return matches ? change : NULL;
}

/* Makes the change a plain store, and gives the instruction that computes the sum. */
static Vinst split_change(Vunit *unit, Vinst *change, Vreg count)
{
    Vinst sum = {.op = VOP_ADD,
                 .width = change->width,
                 .result = vasm_new_variable(unit, VCLASS_GENERAL),
                 .inputs = {count, change->inputs[IN_A]}};
    change->op = VOP_STORE;
    change->inputs[IN_A] = sum.result;
    return sum;
}

/*
 * A count that decides a branch is not loaded again to be changed right after it. In "if it is 1 ... else
 * subtract 1", the subtraction serves the test too. `load` comes right before the branch.
 */
static void combine_count(Vunit *unit, Vblock *block, Vinst load)
{
    Vinst *branch = vblock_terminator(block);
    if (branch->op != VOP_BRANCH || load.op != VOP_LOAD || load.width < W32 ||
        vasm_class_of(unit, load.result) != VCLASS_GENERAL)
        return;
    for (uint32_t side = 0; side < 2; side++) {
        Vinst *change = change_of(block->successors[side], &load);
        if (!change)
            continue;
        Vinst sum = split_change(unit, change, load.result);
        bool tests_for_last = vcc_positive(branch->cc) == VCC_EQ && branch->width == load.width &&
                              branch->inputs[IN_A].id == load.result.id &&
                              branch->inputs[IN_B].id == vasm_int(unit, 1).id &&
                              sum.inputs[IN_B].id == vasm_int(unit, -1).id;
        if (tests_for_last) {
            branch->inputs[IN_A] = sum.result;
            branch->inputs[IN_B] = vasm_int(unit, 0);
            vblock_insert(unit, block, block->insts.count - 1, sum);
        } else {
            vblock_insert(unit, block->successors[side], 0, sum);
        }
        return;
    }
}

static void combine_block(Combiner *combiner)
{
    Vinst *previous = NULL;
    vec_each(inst, &combiner->block->insts) {
        if (inst->op == VOP_NOP)
            continue;
        if (inst->op == VOP_MUL)
            combine_factor(combiner->unit, inst);
        else if (vop_is(inst->op, VOP_IS_SIMPLE) && vop_is(inst->op, VOP_INTEGER) &&
                 !vop_is(inst->op, VOP_MAY_EXIT))
            combine_operands(combiner, inst);
        else if (vop_is(inst->op, VOP_HAS_CONDITION) && inst->width < W32)
            widen_if_extended(combiner->unit, inst);
        if (previous && inst->op == VOP_LOAD) {
            widen_for_pair(combiner, previous, inst);
            widen_for_pair(combiner, inst, previous);
        }
        previous = inst;
    }
}

static const Vinst *inst_before_terminator(const Vblock *block)
{
    for (uint32_t i = block->insts.count - 1; i-- > 0;) {
        if (block->insts.items[i].op != VOP_NOP)
            return &block->insts.items[i];
    }
    return vblock_terminator(block);
}

void arm64_combine(Vunit *unit)
{
    vasm_count_uses(unit);
    Combiner combiner = {unit, checked_calloc(unit->vregs.count, sizeof(uint32_t))};
    vec_each(block, &unit->order) {
        vec_each(inst, &(*block)->insts)
            count_narrow_uses(&combiner, inst);
    }
    vec_each(block, &unit->order) {
        combiner.block = *block;
        combine_block(&combiner);
    }
    /* This moves instructions, which the definitions point at. */
    vec_each(block, &unit->order)
        combine_count(unit, *block, *inst_before_terminator(*block));
    free(combiner.narrow_uses);
}
