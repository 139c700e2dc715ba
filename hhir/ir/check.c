/* The checker: the shape of blocks, that definitions dominate uses, and the types in the table. */
#include "hhir/ir/ir.h"

#include "base/bitset.h"

typedef struct Checker {
    BitSet defined; /* so far, in block order */
    const Block *block;
} Checker;

static bool is_available(const Checker *checker, const Instr *value)
{
    return !value->replacement && value->type.bits &&
           (ir_is_const(value) ||
            (bitset_has(checker->defined, value->id) && block_dominates(value->block, checker->block)));
}

static const char *check_operands(const Checker *checker, const Instr *instr)
{
    const InstrInfo *info = &instr_info[instr->op];
    uint32_t fixed = 0;
    while (info->operands[fixed])
        fixed++;
    if (instr->arg_count < fixed || (instr->arg_count > fixed && !(info->flags & INSTR_VARIADIC)))
        return "has the wrong number of operands";
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        if (!is_available(checker, instr->args[i]))
            return "uses a value that does not dominate it";
        if (i < fixed && !type_is(instr->args[i]->type, info->operands[i]))
            return "has an operand of the wrong type";
    }
    return NULL;
}

static const char *check_state(const Checker *checker, const Instr *instr)
{
    const FrameState *state = instr->state;
    if (!state)
        return instr_is(instr, INSTR_EXITS) || instr->exits_on_throw ? "lacks a frame state" : NULL;
    if (!(instr_info[instr->op].flags & (INSTR_EXITS | INSTR_RUNS_PHP)))
        return "has a needless frame state";
    for (const StateEntry *entry = state->entries; entry < state->entries + state->entry_count; entry++) {
        if (entry > state->entries && entry[-1].slot.index >= entry->slot.index)
            return "has a frame state whose slots are out of order";
        if (entry->hold == HOLD_HOME ? entry->value != NULL
                                     : !entry->value || !is_available(checker, entry->value))
            return "has a frame state with a value that does not dominate it";
    }
    return NULL;
}

static uint32_t wanted_targets(const Instr *terminator)
{
    switch (terminator->op) {
    case IR_JUMP: return 1;
    case IR_BRANCH: return 2;
    case IR_SWITCH: return (uint32_t)instr_extra(terminator, Switch)->count + 1;
    default: return 0;
    }
}

static const char *check_edges(const Instr *terminator)
{
    const Block *block = terminator->block;
    if (block->targets.count != wanted_targets(terminator))
        return "has the wrong number of targets";
    vec_each(each, &block->targets) {
        const Block *target = *each;
        if (target->params.count != (terminator->op == IR_JUMP ? terminator->arg_count : 0))
            return "does not pass one value for each parameter";
        if (target->order <= block->order && !block_dominates(target, block))
            return "enters a loop other than at its header";
        for (uint32_t i = 0; i < target->params.count; i++) {
            if (terminator->args[i]->type.bits & ~target->params.items[i]->type.bits)
                return "passes a value that does not fit its parameter";
        }
    }
    return NULL;
}

static const char *check_instr(const Checker *checker, const Instr *instr)
{
    if (instr->block != checker->block || instr_is(instr, INSTR_TERMINATES) != !instr->next)
        return "is out of place";
    const char *fault = check_operands(checker, instr);
    if (!fault)
        fault = check_state(checker, instr);
    return fault || instr->next ? fault : check_edges(instr);
}

bool ir_check(IrUnit *unit, Text *problem)
{
    ir_analyze(unit);
    Checker checker = {bitset_new(unit->arena, unit->instr_count)};
    vec_each(block, &unit->order) {
        checker.block = *block;
        if (!checker.block->last) {
            text_printf(problem, "B%u is empty\n", checker.block->order);
            return false;
        }
        vec_each(param, &checker.block->params)
            bitset_add(checker.defined, (*param)->id);
        block_each(instr, checker.block) {
            const char *fault = check_instr(&checker, instr);
            if (fault) {
                text_printf(problem, "%s in B%u %s\n", instr_info[instr->op].name, checker.block->order,
                            fault);
                return false;
            }
            bitset_add(checker.defined, instr->id);
        }
    }
    return true;
}
