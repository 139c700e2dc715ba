/*
 * Jump threading and block merging.
 *
 * A "forwarder" is a block with nothing but a jump or a branch, whose parameters are used nowhere
 * else. A jump to one takes over its terminator, with the arguments in place of the parameters. For
 * a branch that pays when the argument decides it, or is a comparison that can then be fused with
 * it. Loop headers are never bypassed, which keeps loops reducible and the search finite.
 */
#include "vasm/passes/passes.h"

static bool is_forwarder(const Vunit *unit, const Vblock *block)
{
    const Vinst *inst = vblock_terminator(block);
    if (block->insts.count != 1 || block->is_loop_header || (inst->op != VOP_JUMP && inst->op != VOP_BRANCH))
        return false;
    vec_each(parameter, &block->parameters) {
        uint32_t uses = (inst->inputs[IN_A].id == parameter->id) + (inst->inputs[IN_B].id == parameter->id);
        vlist_each(argument, inst->arguments)
            uses += argument->id == parameter->id;
        if (uses != vreg_info(unit, *parameter)->uses)
            return false;
    }
    return true;
}

static Vreg substitute(const Vblock *forwarder, const Vlist *arguments, Vreg value)
{
    for (uint32_t i = 0; i < forwarder->parameters.count; i++) {
        if (forwarder->parameters.items[i].id == value.id)
            return arguments->items[i];
    }
    return value;
}

static void take_over_jump(Vunit *unit, Vblock *block, const Vblock *forwarder)
{
    const Vlist *onward = vblock_terminator(forwarder)->arguments;
    Vlist *arguments = onward ? vlist_new(unit, onward->items, onward->count) : NULL;
    vlist_each(argument, arguments)
        *argument = substitute(forwarder, vblock_terminator(block)->arguments, *argument);
    vblock_become_jump(unit, block, forwarder->successors[0], arguments);
}

static bool take_over_branch(Vunit *unit, Vblock *block, const Vblock *forwarder)
{
    Vinst *jump = vblock_terminator(block);
    if (!jump->arguments)
        return false;
    Vinst branch = *vblock_terminator(forwarder);
    branch.inputs[IN_A] = substitute(forwarder, jump->arguments, branch.inputs[IN_A]);
    branch.inputs[IN_B] = substitute(forwarder, jump->arguments, branch.inputs[IN_B]);
    bool holds;
    if (vasm_fold_condition(unit, &branch, &holds)) {
        vblock_become_jump(unit, block, forwarder->successors[!holds], NULL);
        return true;
    }
    if (!vreg_defined_by(unit, branch.inputs[IN_A], VOP_SET))
        return false;
    *jump = branch;
    block->successors = arena_copy(unit->arena, forwarder->successors, 2 * sizeof(Vblock *));
    block->successor_count = 2;
    return true;
}

/* `forwards` is by order. A cold forwarder stays on a hot block's way, as it marks that way cold. */
static bool thread_once(Vunit *unit, Vblock *block, const bool *forwards)
{
    if (vblock_terminator(block)->op != VOP_JUMP)
        return false;
    const Vblock *target = block->successors[0];
    if (!forwards[target->order] || (target->is_cold && !block->is_cold))
        return false;
    if (vblock_terminator(target)->op == VOP_BRANCH)
        return take_over_branch(unit, block, target);
    take_over_jump(unit, block, target);
    return true;
}

static void thread_all(Vunit *unit)
{
    vasm_count_uses(unit);
    bool *forwards = arena_array(unit->arena, bool, unit->order.count);
    vec_each(block, &unit->order)
        forwards[(*block)->order] = is_forwarder(unit, *block);
    bool changed = false;
    for (uint32_t i = unit->order.count; i-- > 0;) {
        while (thread_once(unit, unit->order.items[i], forwards))
            changed = true;
    }
    if (changed)
        vasm_order_blocks(unit);
}

static bool absorb_successor(Vunit *unit, Vblock *block)
{
    if (!block->insts.count || vblock_terminator(block)->op != VOP_JUMP)
        return false;
    Vblock *next = block->successors[0];
    if (next->predecessor_count != 1 || next->parameters.count || next->is_cold != block->is_cold)
        return false;
    VinstVec *insts = &block->insts;
    insts->count--;
    vec_reserve(unit->arena, insts, (size_t)insts->count + next->insts.count);
    memcpy(insts->items + insts->count, next->insts.items, next->insts.count * sizeof(Vinst));
    insts->count += next->insts.count;
    next->insts.count = 0;
    block->successors = next->successors;
    block->successor_count = next->successor_count;
    block->cases = next->cases;
    block->case_count = next->case_count;
    return true;
}

void vasm_thread_jumps(Vunit *unit)
{
    thread_all(unit);
    bool changed = false;
    vec_each(block, &unit->order) {
        while (absorb_successor(unit, *block))
            changed = true;
    }
    if (changed)
        vasm_order_blocks(unit);
}
