/*
 * Copy propagation and folding.
 *
 * A value found equal to another gets it as an alias, and its definition becomes a nop. That covers
 * copies, operations on constants, identities, and parameters that always receive the same value.
 * One sweep in reverse postorder sees every definition before its uses, except across back edges;
 * it is repeated only if a loop's parameter turned out trivial or a branch was decided.
 */
#include "vasm/passes/passes.h"

enum { MAX_SWEEPS = 4 };

typedef struct Simplifier {
    Vunit *unit;
    Vreg *aliases; /* by Vreg; the pass makes only constants, which have none */
    uint32_t alias_limit;
    bool found_alias;
    bool changed_edges;
} Simplifier;

static Vreg resolve(const Simplifier *simplifier, Vreg value)
{
    while (value.id < simplifier->alias_limit && simplifier->aliases[value.id].id)
        value = simplifier->aliases[value.id];
    return value;
}

static inline void resolve_inputs(const Simplifier *simplifier, Vinst *inst)
{
    input_each(i) {
        if (inst->inputs[i].id)
            inst->inputs[i] = resolve(simplifier, inst->inputs[i]);
    }
}

static void set_alias(Simplifier *simplifier, Vreg value, Vreg same)
{
    simplifier->aliases[value.id] = same;
    simplifier->found_alias = true;
}

/* The one value other than itself that a parameter receives, or none. */
static Vreg sole_argument(const Simplifier *simplifier, const Vblock *block, uint32_t index)
{
    Vreg sole = VREG_NONE;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        Vreg argument =
            resolve(simplifier, vblock_terminator(block->predecessors[i])->arguments->items[index]);
        if (argument.id == block->parameters.items[index].id)
            continue;
        if (sole.id && sole.id != argument.id)
            return VREG_NONE;
        sole = argument;
    }
    return sole;
}

static bool simplify_parameters(Simplifier *simplifier, const Vblock *block)
{
    bool changed = false;
    for (uint32_t i = 0; i < block->parameters.count; i++) {
        Vreg parameter = block->parameters.items[i];
        Vreg sole = simplifier->aliases[parameter.id].id ? VREG_NONE : sole_argument(simplifier, block, i);
        if (sole.id) {
            set_alias(simplifier, parameter, sole);
            changed = true;
        }
    }
    return changed;
}

static void simplify_address(Vunit *unit, Vinst *inst)
{
    int64_t index;
    if (vasm_is_constant(unit, inst->inputs[IN_INDEX], &index) && fits_int32(index)) {
        int64_t displacement = index * inst->scale + inst->displacement;
        if (fits_int32(displacement))
            vinst_set_address(inst, vaddr(inst->inputs[IN_BASE], (int32_t)displacement));
    }
}

/* base + offset, where that needs no instruction. */
static Vreg fold_offset(Vunit *unit, Vreg base, int64_t offset)
{
    VregInfo info = *vreg_info(unit, base);
    if (offset == 0)
        return base;
    if (info.kind == VREG_IS_CONSTANT)
        return vasm_int(unit, (int64_t)((uint64_t)info.bits + (uint64_t)offset));
    if (info.kind == VREG_IS_FRAME_ADDRESS && offset == (int16_t)offset)
        return vasm_frame_address(unit, (int32_t)(info.bits + offset));
    return VREG_NONE;
}

/* For an operation whose second input is the constant `b`. May also turn it into a cheaper one. */
static Vreg apply_identity(Vunit *unit, Vinst *inst, int64_t b)
{
    Vreg same = inst->width == W64 ? inst->inputs[IN_A] : VREG_NONE; /* at W32 the top half is cleared */
    switch (inst->op) {
    case VOP_ADD: return same.id ? fold_offset(unit, same, b) : VREG_NONE;
    case VOP_SUB:
        inst->op = VOP_ADD;
        inst->inputs[IN_B] = vasm_int(unit, (int64_t) - (uint64_t)b);
        return b == 0 ? same : VREG_NONE;
    case VOP_ADD_CHECKED:
    case VOP_SUB_CHECKED:
    case VOP_OR:
    case VOP_XOR:
    case VOP_SHL:
    case VOP_SHR:
    case VOP_SAR: return b == 0 ? same : VREG_NONE;
    case VOP_AND: return b == 0 ? vasm_int(unit, 0) : b == -1 ? same : VREG_NONE;
    case VOP_MUL_CHECKED: return b == 1 ? same : VREG_NONE;
    case VOP_MUL:
        if (b > 1 && (b & (b - 1)) == 0) {
            inst->op = VOP_SHL;
            inst->inputs[IN_B] = vasm_int(unit, __builtin_ctzll((uint64_t)b));
        }
        return b == 0 ? vasm_int(unit, 0) : b == 1 ? same : VREG_NONE;
    default: return VREG_NONE;
    }
}

static Vreg equal_value(Vunit *unit, Vinst *inst)
{
    int64_t bits;
    bool holds;
    switch (inst->op) {
    case VOP_COPY: return inst->inputs[IN_A];
    case VOP_ADDRESS_OF:
        return inst->inputs[IN_INDEX].id ? VREG_NONE
                                         : fold_offset(unit, inst->inputs[IN_BASE], inst->displacement);
    case VOP_BITS_TO_DOUBLE:
    case VOP_DOUBLE_TO_BITS:
        if (!vasm_is_constant(unit, inst->inputs[IN_A], &bits))
            return VREG_NONE;
        return vasm_constant(unit, vasm_class_of(unit, inst->result), bits);
    case VOP_INT_TO_DOUBLE:
        return vasm_is_constant(unit, inst->inputs[IN_A], &bits) ? vasm_double(unit, (double)bits)
                                                                 : VREG_NONE;
    case VOP_SET: return vasm_fold_condition(unit, inst, &holds) ? vasm_int(unit, holds) : VREG_NONE;
    case VOP_SELECT:
        if (vasm_fold_condition(unit, inst, &holds))
            return inst->inputs[holds ? IN_C : IN_D];
        return inst->inputs[IN_C].id == inst->inputs[IN_D].id ? inst->inputs[IN_C] : VREG_NONE;
    default: break;
    }
    if (!vop_is(inst->op, VOP_HAS_WIDTH))
        return VREG_NONE;
    Vreg folded = vasm_fold_constants(unit, inst);
    if (folded.id || !vasm_is_constant(unit, inst->inputs[IN_B], &bits))
        return folded;
    return apply_identity(unit, inst, sign_extend(bits, inst->width));
}

/* The successor that a terminator always takes, or NULL. */
static Vblock *decided_successor(const Vunit *unit, const Vblock *block, const Vinst *inst)
{
    bool holds;
    int64_t index;
    if (inst->op == VOP_BRANCH && vasm_fold_condition(unit, inst, &holds))
        return block->successors[!holds];
    if (inst->op == VOP_BRANCH && block->successors[0] == block->successors[1])
        return block->successors[0];
    if (inst->op == VOP_JUMP_TABLE && vasm_is_constant(unit, inst->inputs[IN_A], &index) &&
        (uint64_t)index < block->case_count)
        return block->successors[block->cases[index]];
    return NULL;
}

static void simplify_inst(Simplifier *simplifier, Vblock *block, Vinst *inst)
{
    Vunit *unit = simplifier->unit;
    resolve_inputs(simplifier, inst);
    if (inst->inputs[IN_INDEX].id)
        simplify_address(unit, inst);
    if (vreg_is_constant(unit, inst->inputs[IN_A]) && !vreg_is_constant(unit, inst->inputs[IN_B]))
        vinst_swap_inputs(inst);

    bool holds;
    if (inst->result.id) {
        Vreg same = equal_value(unit, inst);
        if (same.id) {
            set_alias(simplifier, inst->result, same);
            *inst = (Vinst){.op = VOP_NOP};
        }
    } else if (inst->op == VOP_EXIT_IF) {
        if (vasm_fold_condition(unit, inst, &holds) && !holds)
            *inst = (Vinst){.op = VOP_NOP};
    } else if (vop_is(inst->op, VOP_ENDS_BLOCK)) {
        Vblock *successor = decided_successor(unit, block, inst);
        if (successor) {
            vblock_become_jump(unit, block, successor, NULL);
            simplifier->changed_edges = true;
        }
    }
}

/* Tells whether another sweep may find more. */
static bool sweep(Simplifier *simplifier)
{
    Vunit *unit = simplifier->unit;
    simplifier->changed_edges = false;
    vec_each(block, &unit->order) {
        simplify_parameters(simplifier, *block);
        vec_each(inst, &(*block)->insts)
            simplify_inst(simplifier, *block, inst);
    }
    bool changed = simplifier->changed_edges;
    if (changed)
        vasm_order_blocks(unit);
    for (uint32_t i = unit->order.count; i-- > 0;) {
        if (unit->order.items[i]->is_loop_header)
            changed |= simplify_parameters(simplifier, unit->order.items[i]);
    }
    return changed;
}

static void resolve_list(const Simplifier *simplifier, Vlist *list)
{
    if (!vlist_is_unvisited(simplifier->unit, list))
        return;
    vlist_each(value, list)
        *value = resolve(simplifier, *value);
}

static void resolve_all_uses(const Simplifier *simplifier)
{
    simplifier->unit->visit++;
    vec_each(block, &simplifier->unit->order) {
        vec_each(inst, &(*block)->insts) {
            resolve_inputs(simplifier, inst);
            resolve_list(simplifier, inst->arguments);
            resolve_list(simplifier, vinst_state_values(inst));
        }
    }
}

void vasm_simplify(Vunit *unit)
{
    Simplifier simplifier = {unit, checked_calloc(unit->vregs.count, sizeof(Vreg)), unit->vregs.count};
    for (int sweeps = 1; sweep(&simplifier) && sweeps < MAX_SWEEPS;)
        sweeps++;
    if (simplifier.found_alias)
        resolve_all_uses(&simplifier);
    free(simplifier.aliases);
}
