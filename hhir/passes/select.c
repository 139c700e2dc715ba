/*
 * Branches to selections. A branch that goes both ways may be mispredicted half the time, which costs
 * as much as a hundred instructions. Where both arms only compute a little and meet again, this pass runs
 * both and selects the results. Inner branches go first, so a whole `a && b ? x : y` can become one block.
 *
 * What an arm assumes of its values no longer holds once it has moved, so this pass comes last.
 */
#include "hhir/passes/passes.h"

/* The work that a misprediction is worth. Even a branch that is taken half the time may have a pattern. */
enum { WORK_PER_MISS = 40, MOST_WORK = 8, TOO_MUCH = 1000 };

/* In machine instructions, roughly. */
static unsigned cost_of_running_anyway(const Instr *instr)
{
    switch (instr->op) {
    case IR_JUMP:
    case IR_BEGIN_INLINE:
    case IR_ASSERT_TYPE:
    case IR_PAYLOAD: return 0;
    case IR_ADD_INT:
    case IR_SUB_INT:
    case IR_MUL_INT:
    case IR_AND_INT:
    case IR_OR_INT:
    case IR_XOR_INT:
    case IR_SHL_INT:
    case IR_SHR_INT:
    case IR_COMPARE:
    case IR_COMPARE_FLOAT:
    case IR_NOT:
    case IR_SELECT:
    case IR_BYTE_STRING: return 1;
    case IR_DIV_INT:
    case IR_REM_INT: return ir_is_const(instr->args[1]) && instr->args[1]->type.payload > 0 ? 3 : TOO_MUCH;
    case IR_ADD_FLOAT:
    case IR_SUB_FLOAT:
    case IR_MUL_FLOAT:
    case IR_ADD_CHECKED:
    case IR_SUB_CHECKED:
    case IR_MUL_CHECKED: return 2;
    default: return TOO_MUCH;
    }
}

static unsigned cost_of_arm(const Block *arm)
{
    if (arm->predecessors.count != 1 || arm->last->op != IR_JUMP || arm->is_cold)
        return TOO_MUCH;
    unsigned cost = 0;
    for (const Instr *instr = arm->first; instr && cost < TOO_MUCH; instr = instr->next)
        cost += cost_of_running_anyway(instr);
    return cost;
}

static unsigned cost_of_selecting(const Instr *a, const Instr *b)
{
    Type both = type_union(a->type, b->type);
    return a == b ? 0 : type_maybe(both, T_FLOAT) ? 5 : type_has_one_tag(both) ? 1 : 2;
}

static bool is_worth_converting(const Block *block)
{
    const Block *yes = block->targets.items[0], *no = block->targets.items[1];
    uint64_t worth = MIN(yes->weight, no->weight) * WORK_PER_MISS / MAX(yes->weight + no->weight, 1U);
    unsigned cost = cost_of_arm(yes) + cost_of_arm(no);
    if (cost > MOST_WORK || yes->targets.items[0] != no->targets.items[0])
        return false;
    for (uint32_t i = 0; i < yes->last->arg_count; i++)
        cost += cost_of_selecting(yes->last->args[i], no->last->args[i]);
    return cost <= MIN(worth, (uint64_t)MOST_WORK);
}

static Instr *insert(IrUnit *unit, Instr *branch, IrOp op, Type type, Instr *const *args, uint32_t count)
{
    Instr *instr = ir_instr(unit, op, type, NO_EXTRA, args, count);
    instr->origin = branch->origin;
    ir_insert_before(branch, instr);
    return instr;
}

/* Floats are selected as integers, since x64 would take a branch for them. */
static Instr *insert_select(IrUnit *unit, Instr *branch, Instr *if_true, Instr *if_false)
{
    Type type = type_union(if_true->type, if_false->type);
    if (!type_is(type, T_FLOAT))
        return insert(unit, branch, IR_SELECT, type, ARGS(branch->args[0], if_true, if_false));
    if_true = insert(unit, branch, IR_PAYLOAD, type_of(T_INT), ARGS(if_true));
    if_false = insert(unit, branch, IR_PAYLOAD, type_of(T_INT), ARGS(if_false));
    return insert(unit, branch, IR_PAYLOAD, type_of(T_FLOAT),
                  ARGS(insert_select(unit, branch, if_true, if_false)));
}

/* Off its own way, a checked operation gets an operand that cannot overflow, so its exit stays right. */
static void hoist_arm(IrUnit *unit, Instr *branch, Block *arm, bool is_true_arm)
{
    Instr *zero = ir_int(unit, 0);
    block_each(instr, arm) {
        if (instr == arm->last)
            break;
        if (instr->state)
            instr->args[1] = is_true_arm ? insert_select(unit, branch, instr->args[1], zero)
                                         : insert_select(unit, branch, zero, instr->args[1]);
        ir_remove(instr);
        ir_insert_before(branch, instr);
    }
}

static void convert(IrUnit *unit, Block *block)
{
    Instr *branch = block->last;
    Block *yes = block->targets.items[0], *no = block->targets.items[1];
    Instr *jump = yes->last;
    hoist_arm(unit, branch, yes, true);
    hoist_arm(unit, branch, no, false);
    for (uint32_t i = 0; i < jump->arg_count; i++) {
        if (jump->args[i] != no->last->args[i])
            jump->args[i] = insert_select(unit, branch, jump->args[i], no->last->args[i]);
    }
    ir_remove(branch);
    ir_remove(jump);
    ir_append(block, jump);
    block->targets = yes->targets;
}

/* The ways for which `a && b` fails share a block. If that only passes values on, an arm can do so itself. */
static bool bypass_shared_block(IrUnit *unit, Block *arm, const Block *other_arm)
{
    if (arm->last->op != IR_JUMP || other_arm->last->op != IR_JUMP)
        return false;
    Block *shared = arm->targets.items[0], *merge = other_arm->targets.items[0];
    const Instr *onward = shared->first;
    if (shared->params.count || onward->op != IR_JUMP || shared->targets.items[0] != merge)
        return false;
    arm->last->args = arena_copy(unit->arena, onward->args, onward->arg_count * sizeof(Instr *));
    arm->last->arg_count = onward->arg_count;
    arm->targets.items[0] = merge;
    shared->weight -= MIN(shared->weight, arm->weight);
    return true;
}

void pass_select(IrUnit *unit)
{
    bool has_changed = false;
    for (uint32_t i = unit->order.count; i--;) {
        Block *block = unit->order.items[i];
        if (block->last->op != IR_BRANCH)
            continue;
        Block *yes = block->targets.items[0], *no = block->targets.items[1];
        has_changed |= bypass_shared_block(unit, yes, no) || bypass_shared_block(unit, no, yes);
        if (is_worth_converting(block)) {
            convert(unit, block);
            has_changed = true;
        }
    }
    if (has_changed)
        ir_analyze(unit);
}
