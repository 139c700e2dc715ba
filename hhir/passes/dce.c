/* Dead code: marks what the instructions that must stay depend on, and removes the rest. */
#include "hhir/passes/passes.h"

#include "base/bitset.h"

typedef struct Marking {
    IrUnit *unit;
    BitSet live;
    VEC(Instr *) pending;
    uint32_t visit;
} Marking;

static void mark(Marking *marking, Instr *instr)
{
    if (!instr || bitset_has(marking->live, instr->id))
        return;
    bitset_add(marking->live, instr->id);
    vec_push(marking->unit->arena, &marking->pending, instr);
}

static void mark_incoming(Marking *marking, const Instr *param)
{
    vec_each(predecessor, &param->block->predecessors)
        mark(marking, param_input(param, *predecessor));
}

static void mark_inputs(Marking *marking, const Instr *instr)
{
    if (instr->op == IR_PARAM)
        mark_incoming(marking, instr);
    for (uint32_t i = 0; instr->op != IR_JUMP && i < instr->arg_count; i++)
        mark(marking, instr->args[i]);
    FrameState *state = instr->state;
    if (!state || state->visit == marking->visit)
        return;
    state->visit = marking->visit;
    for (uint32_t i = 0; i < state->entry_count; i++)
        mark(marking, state->entries[i].value);
}

void pass_dce(IrUnit *unit)
{
    Marking marking = {unit, bitset_new(unit->arena, unit->instr_count), .visit = ++unit->visit};
    mark(&marking, unit->frame);
    vec_each(block, &unit->order) {
        block_each(instr, *block) {
            if (!(instr_flags(instr) & INSTR_REMOVABLE))
                mark(&marking, instr);
        }
    }
    while (marking.pending.count)
        mark_inputs(&marking, vec_pop(&marking.pending));
    vec_each(block, &unit->order) {
        for (uint32_t index = (*block)->params.count; index-- > 0;) {
            if (!bitset_has(marking.live, (*block)->params.items[index]->id))
                block_remove_param(*block, index);
        }
        block_each(instr, *block) {
            if (!bitset_has(marking.live, instr->id))
                ir_remove(instr);
        }
    }
}
