/* The simplify pass: the local rewrites over a whole unit, and what they allow in its control flow. */
#include "hhir/passes/passes.h"

#include "hhir/passes/simplify.h"

void block_remove_param(Block *block, uint32_t index)
{
    Instr **params = block->params.items;
    memmove(params + index, params + index + 1, (--block->params.count - index) * sizeof(Instr *));
    vec_each(predecessor, &block->predecessors) {
        Instr *jump = (*predecessor)->last;
        memmove(jump->args + index, jump->args + index + 1, (--jump->arg_count - index) * sizeof(Instr *));
    }
}

static void simplify_param(Block *block, uint32_t index)
{
    Instr *param = block->params.items[index], *only = NULL;
    Type type = type_of(0);
    bool has_one_value = true;
    vec_each(predecessor, &block->predecessors) {
        Instr *incoming = ir_resolve((*predecessor)->last->args[index]);
        if (ir_root(incoming) == param)
            continue;
        has_one_value &= !only || only == incoming;
        only = incoming;
        type = type_union(type, incoming->type);
    }
    if (only && has_one_value && type_is_subtype(type, param->type)) {
        param->replacement = only;
        block_remove_param(block, index);
    } else if (only && type_is_subtype(type, param->type)) {
        param->type = type;
    }
}

void block_simplify_params(Block *block)
{
    for (uint32_t index = block->params.count; index-- > 0;)
        simplify_param(block, index);
}

static void keep_only_target(IrUnit *unit, Block *block, uint32_t index)
{
    block->targets.items[0] = block->targets.items[index];
    block->targets.count = 1;
    instr_become(unit, block->last, IR_JUMP, NO_EXTRA, NO_ARGS);
}

/* Whether it changed where the block leads. */
static bool simplify_terminator(IrUnit *unit, Block *block)
{
    Instr *last = block->last;
    if (last->op != IR_BRANCH && last->op != IR_SWITCH)
        return false;
    Instr *subject = last->args[0];
    if (last->op == IR_BRANCH && subject->op == IR_NOT) {
        Block *if_true = block->targets.items[0];
        block->targets.items[0] = block->targets.items[1];
        block->targets.items[1] = if_true;
        last->args[0] = ir_resolve(subject->args[0]);
    }
    if (!ir_is_const(subject))
        return false;
    uint64_t index = last->op == IR_BRANCH
                         ? !subject->type.payload
                         : (uint64_t)subject->type.payload - (uint64_t)instr_extra(last, Switch)->first;
    keep_only_target(unit, block, (uint32_t)MIN(index, block->targets.count - 1));
    return true;
}

static bool cut_at_failing_guard(IrUnit *unit, Block *block)
{
    block_each(instr, block) {
        if (instr->op != IR_GUARD || !ir_is_const(instr->args[0]))
            continue;
        instr_become(unit, instr, IR_EXIT, NO_EXTRA, NO_ARGS);
        instr->next = NULL;
        block->last = instr;
        block->targets.count = 0;
        return true;
    }
    return false;
}

static void absorb_successors(Block *block)
{
    while (block->last->op == IR_JUMP) {
        Block *next = block->targets.items[0];
        if (next->predecessors.count != 1 || next->params.count)
            return;
        ir_remove(block->last);
        block_each(instr, next)
            ir_append(block, instr);
        block->targets = next->targets;
        next->first = next->last = NULL;
    }
}

static bool simplify_once(IrUnit *unit)
{
    vec_each(block, &unit->order) {
        block_simplify_params(*block);
        block_each(instr, *block) {
            ir_resolve_operands(instr);
            simplify_in_pass(unit, instr);
        }
    }
    bool changed_edges = false;
    vec_each(block, &unit->order)
        changed_edges |= cut_at_failing_guard(unit, *block) || simplify_terminator(unit, *block);
    return changed_edges;
}

void pass_simplify(IrUnit *unit)
{
    while (simplify_once(unit))
        ir_analyze(unit);
    vec_each(block, &unit->order) {
        if ((*block)->last)
            absorb_successors(*block);
    }
    ir_analyze(unit);
}
